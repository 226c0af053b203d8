// Turns an overlay into marks over the board, and tints and notes for its cells.

import { svg } from '../dom.js';
import { UNIT, centreOf, distance } from './geometry.js';
import { label, line, placed } from './pieces.js';

/** @import {Board, MoveValue, Overlay, Point} from '../types.js' */
/** @import {Geometry} from './geometry.js' */

const TILE_TINTS = ['#f6c9c4', '#c5ddf3', '#d5ebc5', '#fbe9a1', '#e3d2ee', '#fbd9b5', '#c6ebe6', '#dddddd'];

/**
 * @param {Overlay} overlay @param {Board} board @param {Geometry} geometry
 * @param {string} [selected] the first vertex of a move that has two
 */
export function overlayMarks(overlay, board, { cells }, selected) {
  /** @type {SVGElement[]} */
  const marks = [];
  /** @type {Map<string, string>[]} */
  const [tints, notes] = [new Map(), new Map()];
  for (const [name, [share, text]] of Object.entries(overlay.heat ?? {})) {
    const cell = cells.get(name);
    tints.set(name, `hsl(${52 - 30 * share} 95% ${96 - 36 * share}%)`);
    notes.set(name, `weight ${text}`);
    if (cell) marks.push(label(cell.at, text, `on-tint ${text.length > 4 ? 'long' : ''}`));
  }
  for (const [name, value] of bestValues(overlay.values ?? [], selected)) {
    const cell = cells.get(name);
    notes.set(name, value.text);
    if (cell) marks.push(badge(cell.at, value));
  }
  for (const [one, other] of overlay.pairs ?? []) {
    const [from, to] = [cells.get(one)?.at, cells.get(other)?.at];
    notes.set(one, `paired with ${other}`).set(other, `paired with ${one}`);
    if (from && to) marks.push(bond(from, to));
  }
  for (const name of overlay.zone ?? []) notes.set(name, 'in the zone');
  for (const [x, y] of overlay.period ? shifts(overlay.period, [...cells.keys()]) : []) {
    const moved = (/** @type {Point} */ cell) => [cell[0] + x, cell[1] + y];
    overlay.dominoes?.forEach((pair, index) => {
      const [one, other] = pair.map(moved);
      if (!cells.has(one.join()) && !cells.has(other.join())) return;
      notes.set(one.join(), `paired with ${other}`).set(other.join(), `paired with ${one}`);
      marks.push(line([centreOf(board, one), centreOf(board, other)], overlay.moved?.includes(index) ? 'pair moved' : 'pair'));
    });
    for (const tile of overlay.tiles ?? []) tintTile(tile.map(moved), tints);
  }
  if (overlay.tiles) marks.push(tileBorders(board, cells, tints));
  if (overlay.thread) marks.push(line(overlay.thread.map(([x, y]) => [x * UNIT, y * UNIT]), 'thread'));
  return { marks, tints, notes };
}

/** For each vertex, the best of the moves that a click on it could begin or finish. @param {MoveValue[]} values @param {string} [selected] */
function bestValues(values, selected) {
  /** @type {Map<string, MoveValue>} */
  const best = new Map();
  for (const value of values.filter(({ parts }) => selected === undefined || parts.includes(selected))) {
    const isShift = value.parts.length === 2 && value.move.replace(/"[^"]*"/g, '').includes(':');
    const names = isShift ? [value.parts[selected === undefined ? 0 : 1]] : value.parts.filter((name) => name !== selected);
    for (const name of names) if (value.worth > (best.get(name)?.worth ?? -1)) best.set(name, value);
  }
  return best;
}

/** @param {Point} at @param {MoveValue} value */
function badge(at, { worth, sign }) {
  const kind = worth === 1 ? 'wins' : worth === 0 ? 'loses' : '';
  return placed(at, svg('circle', { class: `value ${kind}`, r: 11 }), label([0, 0], sign, `figure ${kind} ${sign.length > 2 ? 'long' : ''}`));
}

/** Partners that are no neighbours get an arc, which keeps clear of the cells between. @param {Point} from @param {Point} to */
function bond(from, to) {
  const bend = distance(from, to) > 1.5 * UNIT ? 0.2 : 0;
  const via = [(from[0] + to[0]) / 2 + (from[1] - to[1]) * bend, (from[1] + to[1]) / 2 + (to[0] - from[0]) * bend];
  return svg('path', { class: 'pair', d: `M${from}Q${via} ${to}` });
}

/** The sums of multiples of two periods that bring one period near these cells. @param {Point[]} period @param {string[]} names */
function shifts([[a, b], [c, d]], names) {
  const MARGIN = 20;
  const cells = names.map((name) => name.split(',').map(Number));
  const [xs, ys] = [0, 1].map((axis) => [Math.min(...cells.map((cell) => cell[axis])) - MARGIN, Math.max(...cells.map((cell) => cell[axis])) + MARGIN]);
  const corners = xs.flatMap((x) => ys.map((y) => [(x * d - y * c) / (a * d - b * c), (y * a - x * b) / (a * d - b * c)]));
  const [firsts, seconds] = [0, 1].map((axis) => {
    const [least, most] = [Math.floor(Math.min(...corners.map((corner) => corner[axis]))), Math.max(...corners.map((corner) => corner[axis]))];
    return Array.from({ length: most - least + 2 }, (_, step) => least + step);
  });
  const all = firsts.flatMap((m) => seconds.map((n) => [m * a + n * c, m * b + n * d]));
  return all.filter(([x, y]) => x >= xs[0] && x <= xs[1] && y >= ys[0] && y <= ys[1]);
}

/** Gives a tile a tint that none of its neighbours has. @param {number[][]} tile @param {Map<string, string>} tints */
function tintTile(tile, tints) {
  const near = tile.flatMap(([x, y]) => [-1, 0, 1].flatMap((right) => [-1, 0, 1].map((down) => tints.get(`${x + right},${y + down}`))));
  const tint = TILE_TINTS.find((free) => !near.includes(free)) ?? TILE_TINTS[0];
  for (const cell of tile) tints.set(cell.join(), tint);
}

/** @param {Board} board @param {Geometry['cells']} cells @param {Map<string, string>} tints */
function tileBorders(board, cells, tints) {
  const [steps, half] = board.shape === 'hexagon' ? [[[1, 0], [0, 1], [1, 1]], 0.29] : [[[1, 0], [0, 1]], 0.5];
  let d = '';
  for (const { name, at: [x, y] } of cells.values()) {
    const [column, row] = name.split(',').map(Number);
    for (const step of steps.filter(([right, down]) => tints.get(name) !== tints.get(`${column + right},${row + down}`))) {
      const [right, down] = centreOf(board, step);
      d += `M${x + right / 2 - down * half} ${y + down / 2 + right * half}l${2 * half * down} ${-2 * half * right}`;
    }
  }
  return svg('path', { d, stroke: '#1d232b', 'stroke-width': 2.5, 'stroke-linecap': 'round' });
}
