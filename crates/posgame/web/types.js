// The shapes of what the server sends, and of what a URL holds.

/** @typedef {[number, number]} Point */

/**
 * A position, and how it is played and shown.
 * @typedef {object} Setup
 * @property {string} [game] a spec
 * @property {string} [roam] a strategy on the endless board
 * @property {string} [file] the name of `data`
 * @property {string} [data] a file, compressed and in base 64
 * @property {string} [format] of `data`
 * @property {string} [rules]
 * @property {string} [bias]
 * @property {string} [opening]
 * @property {string} [tokens]
 * @property {boolean} [monotone]
 * @property {string} [first]
 * @property {string[]} [lead] the stones that are set up for the first-named player
 * @property {string[]} [other]
 * @property {string[]} [moves]
 * @property {number} [seed]
 * @property {number} [slides]
 * @property {number} [blocks]
 * @property {number} [think] seconds
 * @property {string[]} [players] for each side `human` or a strategy
 * @property {string} [show] an overlay
 * @property {string[]} [places] `x,y` of each vertex of a drawn hypergraph
 */

/**
 * @typedef {object} Board
 * @property {'square' | 'hexagon' | 'dot' | 'edge'} shape
 * @property {'up' | 'down'} [endless] which way y grows
 * @property {string[]} [names] of the vertices
 * @property {Point[] | null} [points] of the vertices unless they are edges, and then of the nodes
 * @property {string[]} [nodes]
 * @property {Point[]} [links] pairs of points
 * @property {number[] | null} [terminals]
 * @property {number[][] | null} [sets]
 * @property {[number, number, string][]} [labels]
 * @property {{owner: number | null, cells: number[]}[]} [sides]
 */

/**
 * Whatever comes in twos is by side: Maker's or the like first.
 * @typedef {object} View
 * @property {string} key stands for this position and its question
 * @property {string} startKey the same before the moves
 * @property {string | null} name
 * @property {string} rules
 * @property {string} heading
 * @property {string} rulesText
 * @property {string} about
 * @property {string | null} [question] if it has a bound
 * @property {string[]} players
 * @property {string[]} stoneNames
 * @property {string} look
 * @property {Board | null} board null if it is too large to draw
 * @property {string[][]} stones
 * @property {number} mover
 * @property {number[]} movers who made each move
 * @property {'take' | 'offer' | 'lift' | 'over'} turn
 * @property {Record<string, string> | null} takes the move for each vertex; null if any free one can be taken
 * @property {string | null} [pass] the move that names no vertex
 * @property {string[]} offer
 * @property {string[]} last
 * @property {number | null} winner
 * @property {string[]} winning
 * @property {string[]} [trail]
 * @property {string[]} [marked]
 * @property {string} state
 * @property {string[][]} strategies
 * @property {string[]} overlays
 * @property {string[]} warnings
 * @property {{statement: string, winner: number | null} | null} [certificate]
 * @property {number | null} [points] in Trap the Tiger
 */

/** @typedef {{move: string, parts: string[], worth: number, sign: string, text: string}} MoveValue */

/**
 * @typedef {object} Overlay
 * @property {string} [key] of the view that it is about, or that view's `startKey`
 * @property {string} [caption]
 * @property {MoveValue[]} [values]
 * @property {Record<string, number>} [heat]
 * @property {string[]} [zone]
 * @property {string[][]} [pairs]
 * @property {Point[]} [period] by which `dominoes` and `tiles` repeat
 * @property {Point[][]} [dominoes]
 * @property {number[]} [moved] places in `dominoes`
 * @property {Point[][]} [tiles]
 * @property {Point[]} [thread] a line, in the units of the board's points
 */

/** @typedef {{key: string, basis: 'proved' | 'guess' | 'strategy' | 'unknown', text: string}} Verdict */
/** @typedef {{progress?: {nodes: number, seconds: number}, key?: string, value?: MoveValue, total?: number, legend?: string}} News */

export {};
