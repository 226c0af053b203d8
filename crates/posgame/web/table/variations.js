// Every line that has been played at a table, in each of its games.

import { addressOf } from '../address.js';

/** @import {Setup, View} from '../types.js' */

/** The way to a position: 1, 2 and so on for a record's moves, and then the names of others. @typedef {(number | string)[]} Line */
/**
 * @typedef {object} Game
 * @property {string} start its address before any move
 * @property {string} title
 * @property {string[]} record
 * @property {string} [whole] the `until` that a record needs even at its end, since it cannot be read further
 * @property {Line[]} lines none of which begins another
 * @property {Line} latest the line that the position on show lies on
 */
/** @typedef {Map<number | string, Tree>} Tree */

/** @param {Line} start @param {Line} line */
export const begins = (start, line) => start.every((step, at) => step === line[at]);

/** @param {number} count @returns {Line} */
const ofRecord = (count) => Array.from({ length: count }, (_, at) => at + 1);

/** @param {Setup} setup @param {string[]} record @returns {Line} */
export function lineOf({ until, moves = [] }, record) {
  return [...ofRecord(until ? Number(until) : record.length), ...moves];
}

/** @param {Game} game @param {Line} line @returns {Setup} */
export function placeOf({ record, whole }, line) {
  const moves = line.filter((step) => typeof step === 'string');
  const recorded = line.length - moves.length;
  return { until: recorded < record.length ? String(recorded) : whole, moves };
}

/** @param {Game} game */
export function treeOf({ lines }) {
  /** @type {Tree} */
  const root = new Map();
  for (const line of lines) line.reduce((tree, step) => tree.get(step) ?? /** @type {Tree} */ (tree.set(step, new Map()).get(step)), root);
  return root;
}

/** Adds a position, and returns its game. @param {Game[]} games @param {Setup} setup @param {View} view */
export function note(games, setup, { record = [], name, heading, players, stones, movers, mover }) {
  const start = addressOf('', { ...setup, until: '', moves: [], players: [], show: '', think: 0 });
  let game = games.find((known) => known.start === start);
  if (!game) {
    const isSetUp = [setup.lead, setup.other, setup.lifted].some((list) => list?.length);
    const details = [heading, setup.first && `${players[movers[0] ?? mover]} starts`, isSetUp && `set up, ${stones.flat().length} stones`];
    const title = `${name ?? setup.file}: ${details.filter(Boolean).join('; ')}`;
    const whole = Number(setup.until || -1) === record.length ? setup.until : undefined;
    game = { start, title, record, whole, lines: [ofRecord(record.length)], latest: ofRecord(record.length) };
    games.push(game);
  }
  const line = lineOf(setup, record);
  const longer = game.lines.find((known) => begins(line, known));
  const shorter = game.lines.findIndex((known) => begins(known, line));
  if (!longer) game.lines[shorter < 0 ? game.lines.length : shorter] = line;
  if (!begins(line, game.latest)) game.latest = longer ?? line;
  return game;
}
