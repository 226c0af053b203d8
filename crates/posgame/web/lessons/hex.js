// Full Hex boards, and Gale's walk between their colours.

import { PITCH, middle } from '../board/geometry.js';

/** @import {Overlay, Point, Setup, View} from '../types.js' */

const SIDE = 7;

/** @param {number} column @param {number} row */
const nameOf = (column, row) => `${String.fromCharCode(97 + column)}${row + 1}`;

/** @returns {Setup} */
export function filledAtRandom() {
  const names = Array.from({ length: SIDE * SIDE }, (_, cell) => nameOf(cell % SIDE, Math.floor(cell / SIDE)));
  const lead = names.filter(() => Math.random() < 0.5);
  return { game: `hex:${SIDE}`, lead, other: names.filter((name) => !lead.includes(name)), players: ['human', 'human'] };
}

/** The same full board, with one stone of the other colour. @param {Setup} setup @param {string} name @returns {Setup} */
export function flipped(setup, name) {
  const [lead, other] = [setup.lead, setup.other].map((stones = []) => (stones.includes(name) ? stones.filter((stone) => stone !== name) : [...stones, name]));
  return { ...setup, lead, other };
}

/** From the top left corner, with Black on one hand and White on the other. @param {View} view @returns {Overlay} */
export function walk({ stones }) {
  /** @type {Point[]} */
  const hands = [[0, -1], [-1, 0]];
  /** @type {Point[]} */
  const thread = [];
  /** @type {Point} */
  let behind = [-1, -1];
  for (;;) {
    /** @type {Point} */
    const next = [hands[0][0] + hands[1][0] - behind[0], hands[0][1] + hands[1][1] - behind[1]];
    const [[column, row], [x, y]] = [next, middle([...hands, next])];
    thread.push([x + y / 2, y * PITCH]);
    if (column === SIDE || row === SIDE) return { thread };
    const side = row < 0 || (column >= 0 && stones[0].includes(nameOf(column, row))) ? 0 : 1;
    [behind, hands[side]] = [hands[side], next];
  }
}
