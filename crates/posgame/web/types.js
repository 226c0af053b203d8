// The shapes of what the engine sends, and of what a URL holds.

/** @typedef {[number, number]} Point */

/**
 * A position, and how it is played and shown.
 * @typedef {object} Setup
 * @property {string} [game] a spec
 * @property {string} [roam] a strategy on the endless board
 * @property {string} [file] the name of `data`
 * @property {string} [data] a file, compressed and in base 64
 * @property {string} [format] of `data`
 * @property {number} [graph] which of the file's, from 1
 * @property {string} [until] how many of a record's moves are played, if not all
 * @property {string} [rules]
 * @property {string} [bias]
 * @property {string} [opening]
 * @property {string} [tokens]
 * @property {boolean} [monotone]
 * @property {string} [first]
 * @property {string} [due] the sizes of the next turns of a position that is set up
 * @property {string[]} [lifted] the game's own stones that are taken off
 * @property {string[]} [lead] the stones that are set up for the first-named player
 * @property {string[]} [other]
 * @property {string[]} [moves]
 * @property {number} [seed]
 * @property {number} [slides]
 * @property {number} [blocks]
 * @property {number} [hints] those had in Trap the Tiger
 * @property {number} [think] seconds
 * @property {boolean} [paused] whether the computer waits though it is to move
 * @property {string[]} [players] for each side `human` or a strategy
 * @property {string} [show] an overlay
 * @property {string[]} [places] `x,y` of each vertex of a drawn hypergraph
 * @property {string[]} [names] of those vertices, in Draw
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
 * @property {boolean} [isJustSets] whether those are all that there is to the board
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
 * @property {string[] | null} [roles] what the rules call the players, if that is something else
 * @property {string[]} stoneNames
 * @property {string} look
 * @property {Board | null} board null if it is too large to draw
 * @property {string[][]} stones
 * @property {number} mover
 * @property {number[]} movers who made each move
 * @property {'take' | 'offer' | 'lift' | 'over'} turn
 * @property {string | null} [due] the sizes of the next turns, if they vary
 * @property {string[]} [record] all the moves of a file
 * @property {number} [graphs] how many the file has
 * @property {Record<string, string> | null} takes the move for each vertex; null if any free one can be taken
 * @property {string | null} [pass] the move that names no vertex
 * @property {string[]} offer
 * @property {string[]} last
 * @property {number | null} winner
 * @property {string[]} winning
 * @property {string[]} [trail]
 * @property {string[]} [marked]
 * @property {string} [marks] what the marked cells are
 * @property {string} state
 * @property {string[][]} strategies
 * @property {string[]} overlays
 * @property {boolean} [hasCriteria]
 * @property {string[]} warnings
 * @property {{statement: string, winner: number | null} | null} [certificate]
 * @property {number[] | null} [points] in Trap the Tiger, and after one more hint
 */

/** @typedef {{move: string, parts: string[], worth: number, sign: string, text: string}} MoveValue */

/**
 * @typedef {object} Overlay
 * @property {string} [key] of the view that it is about, or that view's `startKey`
 * @property {string} [caption]
 * @property {MoveValue[]} [values]
 * @property {Record<string, [number, string]>} [heat] each weight as a share of the heaviest, and as it is written
 * @property {string[]} [zone]
 * @property {string[][]} [pairs]
 * @property {Point[]} [period] by which `dominoes` and `tiles` repeat
 * @property {Point[][]} [dominoes]
 * @property {number[]} [moved] places in `dominoes`
 * @property {Point[][]} [tiles]
 * @property {Point[]} [thread] a line, in the units of the board's points
 */

/** @typedef {{key: string, basis: 'proved' | 'guess' | 'strategy' | 'unknown', text: string}} Verdict */
/** Whether a name works as an overlay, and as an opponent. @typedef {{name: string, draws: boolean, plays: boolean}} Offer */
/** @typedef {{progress?: {nodes: number, seconds: number}, isWaiting?: boolean, offer?: Offer, key?: string, value?: MoveValue, total?: number, legend?: string}} News */
/** @typedef {News | {result: unknown} | {error: string}} Line */

export {};
