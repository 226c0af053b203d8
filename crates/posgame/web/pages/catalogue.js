// The gallery's words for each family, and for the games that are no family's example.

/** @import {Setup} from '../types.js' */

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {string[]} lines
 * @property {string} [family]
 * @property {Setup} [setup] in place of a family's example
 * @property {Setup} [pictured] what its picture adds to that
 * @property {string} [page] in place of the usual one
 */

/** @type {{title: string, entries: Entry[]}[]} */
export const SHELVES = [
  {
    title: 'Rows and shapes',
    entries: [
      { family: 'tictactoe', title: 'Tic-tac-toe', lines: ['Take turns to mark a square.', 'The first to three in a row wins.'] },
      { family: 'mnk', title: 'k in a row', lines: ['Maker wants k in a row: across, down or diagonally.', 'Breaker only has to stop that.'] },
      { family: 'gomoku', title: 'Gomoku', lines: ['Take turns to place a stone on 15 × 15.', 'The first to five or more in a row wins.'] },
      { family: 'connect6', title: 'Connect6', lines: ['After one stone, each turn has two.', 'The first to six in a row wins.'] },
      { family: 'row', title: 'Rows on other boards', lines: ['The rows may wrap round, or take other directions.', 'Maker wants one, and Breaker blocks.'] },
      { title: 'The endless board', lines: ['Maker wants nine in a row, on a board with no edge.', 'Breaker holds out for ever, by a pairing.'],
        setup: { game: 'row:9@plane', players: ['human', 'pairing'] }, pictured: { moves: ['0,0', '1,0', '1,1', '2,2', '-1,1', '0,1', '-1,-1', '-2,-2'] } },
      { family: 'qubic', title: 'Qubic', lines: ['The four layers make a cube.', 'The first to fill a straight line of four wins.'] },
      { family: 'hj', title: 'Hales-Jewett cubes', lines: ['Maker wants a straight line through a cube.', 'Breaker blocks, in any number of dimensions.'] },
      { family: 'polyomino', title: 'Polyominoes', lines: ['Maker wants a given shape, turned or flipped.', 'Breaker takes squares to prevent it.'] },
      { family: 'strip', title: 'The strip', lines: ['Maker wants a short row in a tile of four rows.', 'A win for Breaker would settle seven in a row.'] },
      { family: 'congruent', title: 'Congruent copies', lines: ['Take turns to claim points of the plane.', 'Maker wants an exact copy of a shape.'] },
    ],
  },
  {
    title: 'Connections',
    entries: [
      { family: 'hex', title: 'Hex', lines: ['Black joins top and bottom, and White left and right.', 'Exactly one of them succeeds.'] },
      { family: 'y', title: 'Y', lines: ['Take turns to place a stone.', 'The first to join all three sides wins.'] },
      { family: 'rex', title: 'Rex', lines: ['The board and the sides are those of Hex.', 'Whoever joins their sides loses.'] },
      { family: 'bridgit', title: 'Bridg-it', lines: ['Maker builds bridges from top to bottom.', 'Breaker knocks out the free ones.'] },
      { family: 'switching', title: "Shannon's switching game", lines: ['Maker saves edges, and Breaker cuts them.', 'Maker wants a path between two terminals.'] },
      { family: 'join', title: 'Paths through vertices', lines: ['Take turns to claim a vertex of a graph.', 'Maker wants a path between two terminals.'] },
      { family: 'connectivity', title: 'Connectivity', lines: ['Maker saves edges, and Breaker cuts them.', 'Maker wants to connect all nodes.'] },
    ],
  },
  {
    title: 'Chases',
    entries: [
      { family: 'chat-noir', title: 'Chat Noir', lines: ['Block a cell, and the cat takes a step.', 'Shut it in before it reaches the border.'] },
      { page: 'tiger', title: 'Trap the Tiger', lines: ['Each level starts with one block fewer.', 'The faster you trap it, the more you score.'],
        setup: { game: 'chat-noir:7,blocks=9,seed=3' }, pictured: {} },
      { family: 'angel', title: 'Angel and devil', lines: ['The devil eats a square, and the angel flies.', 'The angel wins on reaching the border.'] },
      { title: 'The angel that escapes', lines: ['Eat any square of an endless board.', "Kloster's angel, of power 2, is never caught."],
        setup: { roam: 'kloster' }, pictured: { moves: ['0,2', '1,1', '2,2', '1,3', '-1,1'] } },
      { title: 'The devil catches the king', lines: ['Run with a chess king on an endless board.', 'The devil builds its trap far ahead.'],
        setup: { roam: 'square-eater' }, pictured: { moves: ['2,0', '1,1', '2,2', '0,2', '2,1'] } },
      { title: 'No border to run to', lines: ['Be the cat, on hexagons without end.', 'The keeper still catches you.'],
        setup: { roam: 'six-star' }, pictured: { moves: ['2,0', '0,1', '1,3', '-1,1', '-3,-1'] } },
    ],
  },
  {
    title: 'Graphs',
    entries: [
      { family: 'sim', title: 'Sim', lines: ['Take turns to colour an edge between six points.', 'Whoever makes a triangle of their own loses.'] },
      { family: 'clique', title: 'Cliques', lines: ['Take turns to claim an edge.', 'Maker wants all edges among a few nodes.'] },
      { family: 'subgraph', title: 'Any subgraph', lines: ['Take turns to claim an edge.', 'Maker wants a copy of a given graph.'] },
      { family: 'hamilton-cycle', title: 'Hamilton cycle', lines: ['Take turns to claim an edge.', 'Maker wants a round trip through all nodes.'] },
      { family: 'hamilton-path', title: 'Hamilton path', lines: ['Take turns to claim an edge.', 'Maker wants one path through all nodes.'] },
      { family: 'path', title: 'Long paths', lines: ['Take turns to claim an edge.', 'Maker wants a path of a given length.'] },
      { family: 'matching', title: 'Perfect matching', lines: ['Take turns to claim an edge.', 'Maker wants to pair all nodes off.'] },
      { family: 'min-degree', title: 'Minimum degree', lines: ['Take turns to claim an edge.', 'Maker wants enough edges at every node.'] },
      { family: 'diameter', title: 'Diameter', lines: ['Take turns to claim an edge.', 'Maker wants all nodes within a few steps.'] },
      { family: 'component', title: 'Large components', lines: ['Take turns to claim an edge.', 'Maker wants to connect enough nodes.'] },
      { family: 'domination', title: 'Domination', lines: ['Dominator wants a node on or next to every node.', 'Staller takes nodes to prevent it.'] },
    ],
  },
  {
    title: 'Numbers and hypergraphs',
    entries: [
      { family: 'progression', title: 'Arithmetic progressions', lines: ['Take turns to claim a number.', 'Maker wants some that are evenly spaced.'] },
      { family: 'es-tree', title: 'The Erdős-Selfridge tree', lines: ['Maker wants a path from the root to a leaf.', 'The sets are just enough for a win.'] },
      { family: 'es-pairs', title: 'A hub and pairs', lines: ['Maker wants the hub, and one of each pair.', 'Again the sets are just enough.'] },
      { family: 'random', title: 'Random hypergraphs', lines: ['Each small square joins the vertices of one set.', 'Maker wants all vertices of a set.'] },
      { family: 'uniform', title: 'Uniform matroids', lines: ['Take turns to claim an element.', 'Maker wants enough of them, no matter which.'] },
      { family: 'binary', title: 'Binary matroids', lines: ['Take turns to claim a column of a matrix.', 'Maker wants columns that span the rest, modulo 2.'] },
    ],
  },
];

/** @param {Setup} setup */
export function titleOf({ game = '', roam }) {
  if (game.startsWith('row:') && game.endsWith('plane')) return 'The endless board';
  const family = game.split(/[:@]/)[0].trim().toLowerCase();
  return SHELVES.flatMap(({ entries }) => entries).find((entry) => (roam ? entry.setup?.roam === roam : entry.family === family))?.title;
}
