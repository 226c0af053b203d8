// The lessons. Every value, weight and pairing in them comes from the engine as the page runs.

import { filledAtRandom, flipped, walk } from './hex.js';

/** @import {Overlay, Setup, View} from '../types.js' */

/**
 * @typedef {object} Play
 * @property {Setup | (() => Setup)} setup
 * @property {{label: string, change: (setup: Setup) => Setup}} [action]
 * @property {(setup: Setup, name: string) => Setup} [edit] what a click does, in place of a move
 * @property {boolean} [hasHints]
 * @property {(view: View) => Overlay} [decorate]
 * @property {string[]} [endings] what to say once each side has won
 */

/** @typedef {{title: string, text: string[]} & (Play | {coins: import('./coins.js').Coins})} Step */

const FIRST = ['human', 'perfect'];
const SECOND = ['perfect', 'human'];
const REFILL = { label: 'Fill it another way', change: filledAtRandom };

/** @type {{name: string, title: string, summary: string, steps: Step[]}[]} */
export const LESSONS = [
  {
    name: 'tictactoe',
    title: 'Two kinds of tic-tac-toe',
    summary: 'One small change of rules turns a draw into a win.',
    steps: [
      {
        title: 'The game you know',
        text: ['The solver has tried every first move. D marks a draw, and all nine are draws.', 'Play a game. Watch how your safe moves dwindle, since you must both attack and defend.'],
        setup: { game: 'tictactoe', players: FIRST, show: 'values' },
      },
      {
        title: 'Only one of you builds',
        text: ['Now you are Maker, and want three in a row as before. Breaker wins only by stopping you: three noughts count for nothing.', 'So you never have to defend. Find the win.'],
        setup: { game: 'mnk:3,3,3', players: FIRST },
        hasHints: true,
        endings: ['You made two threats at once, and Breaker could block only one.', 'Breaker held. Undo, and aim at two rows with one move.'],
      },
      {
        title: 'Where the two games part',
        text: ['Here is a position from the ordinary game, with the new rules. Play a2: it threatens two rows at once.', 'In the ordinary game Breaker would ignore that, and finish the top row.'],
        setup: { game: 'mnk:3,3,3', lead: ['b2', 'a3'], other: ['b1', 'c1'], players: FIRST, show: 'values' },
      },
    ],
  },
  {
    name: 'erdos-selfridge',
    title: 'The Erdős-Selfridge potential',
    summary: 'Breaker wins by adding up fractions, and never looks ahead.',
    steps: [
      {
        title: 'Weigh the danger',
        text: ['A set that still needs n vertices weighs 2⁻ⁿ, and a blocked set nothing. A finished set would weigh 1.', 'This board has ten rows of four. Each weighs 1/16, so the total is 10/16. A square shows the weight of the rows through it: 3/16 on a diagonal, and 2/16 elsewhere.', "Place stones for both sides, and watch the total under the board. Maker's stone doubles each row through it, which adds the square's weight. Breaker's takes that weight away."],
        setup: { game: 'mnk:4,4,4', players: ['human', 'human'], show: 'potential' },
      },
      {
        title: 'Take the heaviest square',
        text: ["Maker's move adds a square's weight to the total, and Breaker's takes one away. If Breaker always takes the heaviest, Maker cannot add more than was just removed.", 'After your first move the total is at most 13/16. So it never reaches 1. Try to beat it.'],
        setup: { game: 'mnk:4,4,4', players: ['human', 'potential'], show: 'potential' },
        endings: ['', 'The total never reached 1, so no row was finished.'],
      },
      {
        title: 'The bound is sharp',
        text: ['The sets here are the eight paths from the root of a tree to its leaves. They weigh 8/16, and so does the root. Taking it makes the total 16/16 = 1.', 'That is just enough. Start at vertex 1, and always go on into a branch that Breaker has not touched. Under the board, the total comes back to 1 after each of your moves.'],
        setup: { game: 'es-tree:4', players: ['human', 'potential'], show: 'potential' },
        endings: ['The last 1 is your finished path. So the theorem cannot be improved.', 'Restart, and take the heaviest vertex each time.'],
      },
    ],
  },
  {
    name: 'coins',
    title: 'Coins on a round table',
    summary: 'Whoever cannot put a coin down loses. A mirror wins.',
    steps: [
      {
        title: 'Try to win',
        text: ['Take turns to put a coin on the table. Coins may touch, but they may not overlap or hang over the edge. Whoever finds no room loses.', 'The computer has started. Play a few games, and watch where it answers.'],
        coins: { mirrors: 0, computer: 0 },
      },
      {
        title: 'Take the centre, then mirror',
        text: ['The first coin goes in the centre. After that, answer each coin with one exactly opposite, through the centre.', 'After your move the table looks the same when it is given half a turn. So if there was room for a coin, there is room opposite it; and the two cannot overlap, since the first coin lies between them.', 'You always have an answer, and the table fills up, so your opponent runs out first. Try it: the dashed ring shows the place.'],
        coins: { mirrors: 0, computer: 1 },
      },
      {
        title: 'A vase in the middle',
        text: ['Now a vase stands on the centre, so nobody can take it. The table is symmetric from the start, and this time the second player is the one who can mirror.', 'On a table with no such symmetry, hardly anything is known. The idea of an answer for every move comes back in the next lesson.'],
        coins: { mirrors: 1, computer: 0 },
      },
    ],
  },
  {
    name: 'pairings',
    title: 'Pairings for nine in a row',
    summary: 'One pattern of dominoes holds an endless board.',
    steps: [
      {
        title: 'Answer with the partner',
        text: ['The green bars pair off squares, so that every row of five holds a whole pair.', 'Whenever you take one end of a bar, Breaker takes the other. So you can never own a pair, and never a row.'],
        setup: { game: 'mnk:5,5,5', players: ['human', 'pairing'], show: 'pairing' },
      },
      {
        title: 'The whole plane',
        text: ['The same idea stops nine in a row on a board with no edge. Drag the board to look around.', 'Follow any line, across, down or diagonally: a domino lies along it once in every eight steps. Nine squares in a row must hold one.'],
        setup: { game: 'row:9@plane', players: ['human', 'pairing'], show: 'pairing' },
      },
      {
        title: 'Slides',
        text: ['Push a domino one square along its own line. It lands on another, which is pushed along its line in turn, until the first gap is filled.', 'Each line keeps its dominoes eight apart, so the result is another pairing. The dominoes that have moved are thick and pink.'],
        setup: { game: 'row:9@plane', players: ['human', 'pairing'], show: 'pairing' },
        action: { label: 'Slide', change: (setup) => ({ ...setup, moves: [], slides: ((setup.slides ?? 0) + 1) % 256 }) },
      },
    ],
  },
  {
    name: 'hex',
    title: 'Why Hex has no draw',
    summary: 'A walk between the two colours always finds a winner.',
    steps: [
      {
        title: 'Fill the board anyhow',
        text: ['These stones were thrown down at random. Still one player has a chain from side to side, which is lit.', 'Click a stone to change its colour, and try to get a board on which nobody has a chain. Whenever you cut the last one, the other player has one.'],
        setup: filledAtRandom,
        action: REFILL,
        edit: flipped,
      },
      {
        title: 'Walk between the colours',
        text: ['Start at the top left corner, and keep Black on one hand and White on the other. Three cells meet at each corner, so there is always exactly one way on.', 'The walk can never return to where it has been, so it must come out at a far side. The stones on one hand are then a winning chain.'],
        setup: filledAtRandom,
        action: REFILL,
        edit: flipped,
        decorate: walk,
      },
      {
        title: 'So the first player wins',
        text: ['With no draws, somebody has a winning strategy. If White had one, Black could place any stone and then steal it, since an extra stone never hurts.', 'That proof names no move. Can you find the win?'],
        setup: { game: 'hex:5', players: FIRST },
        hasHints: true,
        endings: ['You have beaten a perfect opponent.', 'Undo to the last position with a W in it.'],
      },
    ],
  },
  {
    name: 'cat',
    title: 'Catching the cat',
    summary: 'Do not chase it. Build the fence where it is going.',
    steps: [
      {
        title: 'A hasty cat',
        text: ['Block one cell a turn. This cat always takes the shortest way out, and never thinks about your next block.', 'A block next to it is easily walked round. Leave a gap in a distant fence, and close it as the cat arrives.'],
        setup: { game: 'chat-noir:9,blocks=16,seed=2', players: ['human', 'shortest-path'] },
        hasHints: true,
        endings: ['Caught.', 'It got away. Restart, and block further from it.'],
      },
      {
        title: 'A perfect cat',
        text: ['This cat escapes whenever that is possible. W marks the blocks after which it is not.', 'See where they lie. Once the cat has two ways out that one block cannot close, it is too late.'],
        setup: { game: 'chat-noir:11,seed=1', players: FIRST, show: 'values' },
        endings: ['Caught.', 'One block without a W was enough for it.'],
      },
      {
        title: 'Be the cat',
        text: ['On 13 × 13 the keeper needs no blocks to start with.', 'Run, and watch the fence appear: loose and far away at first, and closed only where you come near.'],
        setup: { game: 'chat-noir:13', players: SECOND },
      },
    ],
  },
];
