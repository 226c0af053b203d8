// The gallery's title for each family, and the games that are no family's example. The rules on a card come from its game.

/** @import {Setup} from '../types.js' */

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {string[]} [lines] for a page that is more than its game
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
      { family: 'tictactoe', title: 'Tic-tac-toe' },
      { family: 'mnk', title: 'k in a row' },
      { family: 'gomoku', title: 'Gomoku' },
      { title: 'Gomoku, exactly five', setup: { game: 'gomoku:exact' }, pictured: { moves: ['e8', 'h7', 'f8', 'g9', 'g8', 'i6', 'i8', 'f7', 'j8', 'j9', 'h8'] } },
      { family: 'connect6', title: 'Connect6' },
      { family: 'connect4', title: 'Connect Four' },
      { family: 'hip', title: 'Hip' },
      { family: 'row', title: 'Rows on other boards' },
      { title: 'The endless board',
        setup: { game: 'row:9@plane', players: ['human', 'pairing'] }, pictured: { moves: ['0,0', '1,0', '1,1', '2,2', '-1,1', '0,1', '-1,-1', '-2,-2'] } },
      { family: 'qubic', title: 'Qubic' },
      { family: 'hj', title: 'Hales-Jewett cubes' },
      { family: 'polyomino', title: 'Polyominoes' },
      { family: 'polyhex', title: 'Shapes of hexagons' },
      { family: 'polyiamond', title: 'Shapes of triangles' },
      { family: 'polycube', title: 'Shapes of cubes' },
      { family: 'strip', title: 'The strip' },
      { family: 'congruent', title: 'Congruent copies' },
    ],
  },
  {
    title: 'Connections',
    entries: [
      { family: 'hex', title: 'Hex' },
      { family: 'y', title: 'Y' },
      { family: 'rex', title: 'Rex' },
      { family: 'bridgit', title: 'Bridg-it' },
      { family: 'switching', title: "Shannon's switching game" },
      { family: 'join', title: 'Paths through vertices' },
      { family: 'connectivity', title: 'Connectivity' },
    ],
  },
  {
    title: 'Chases',
    entries: [
      { family: 'chat-noir', title: 'Chat Noir' },
      { page: 'tiger', title: 'Trap the Tiger', lines: ['Each level starts with one block fewer.', 'The faster you trap it, the more you score.'],
        setup: { game: 'chat-noir:7,blocks=9,seed=3' }, pictured: {} },
      { family: 'angel', title: 'Angel and devil' },
      { title: 'The angel that escapes',
        setup: { roam: 'kloster' }, pictured: { moves: ['0,2', '1,1', '2,2', '1,3', '-1,1'] } },
      { title: 'The devil catches the king',
        setup: { roam: 'square-eater' }, pictured: { moves: ['2,0', '1,1', '2,2', '0,2', '2,1'] } },
      { title: 'No border to run to',
        setup: { roam: 'six-star' }, pictured: { moves: ['2,0', '0,1', '1,3', '-1,1', '-3,-1'] } },
    ],
  },
  {
    title: 'Graphs',
    entries: [
      { family: 'sim', title: 'Sim' },
      { family: 'clique', title: 'Cliques' },
      { family: 'subgraph', title: 'Any subgraph' },
      { family: 'hamilton-cycle', title: 'Hamilton cycle' },
      { family: 'hamilton-path', title: 'Hamilton path' },
      { family: 'path', title: 'Long paths' },
      { family: 'matching', title: 'Perfect matching' },
      { family: 'min-degree', title: 'Minimum degree' },
      { family: 'diameter', title: 'Diameter' },
      { family: 'component', title: 'Large components' },
      { family: 'domination', title: 'Domination' },
      { family: 'total-domination', title: 'Total domination' },
      { family: 'distance-domination', title: 'Domination from afar' },
      { family: 'resolving', title: 'Resolving sets' },
      { family: 'vertex-cover', title: 'Vertex covers' },
      { family: 'incidence', title: 'Incidence' },
      { family: 'bandwidth', title: 'Bandwidth' },
    ],
  },
  {
    title: 'Numbers and hypergraphs',
    entries: [
      { family: 'progression', title: 'Arithmetic progressions' },
      { family: 'rado', title: "Rado's equations" },
      { family: 'affine', title: 'Affine spaces' },
      { family: 'projective', title: 'Projective spaces' },
      { family: 'transversal', title: 'Transversal designs' },
      { family: 'cyclic', title: 'Cyclic designs' },
      { family: 'es-tree', title: 'The Erdős-Selfridge tree' },
      { family: 'es-pairs', title: 'A hub and pairs' },
      { family: 'random', title: 'Random hypergraphs' },
      { family: 'uniform', title: 'Uniform matroids' },
      { family: 'binary', title: 'Binary matroids' },
    ],
  },
];

/** A title such as Rex names rules too, so a game has it only as it comes. @param {Setup} setup */
export function titleOf({ game = '', roam, data, rules, bias, opening }) {
  if (data || rules || bias || opening) return undefined;
  if (game.startsWith('row:') && game.endsWith('plane')) return 'The endless board';
  if (/^gomoku:exact/i.test(game.trim())) return 'Gomoku, exactly five';
  const family = game.split(/[:@]/)[0].trim().toLowerCase();
  return SHELVES.flatMap(({ entries }) => entries).find((entry) => (roam ? entry.setup?.roam === roam : entry.family === family))?.title;
}
