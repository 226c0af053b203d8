// The shapes of cells, stones and runners, each around the origin.

import { svg } from '../dom.js';
import { UNIT } from './geometry.js';

/** @import {Board, Point, View} from '../types.js' */

/** The radius of an edge's handle. */
export const HANDLE = 9;
export const SET_TINTS = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#8c7ae6', '#8d9440'];

/** @param {Point} point @param {SVGElement[]} children */
export const placed = ([x, y], ...children) => svg('g', { transform: `translate(${x} ${y})` }, ...children);

/** @param {Point} point @param {string} text @param {string} [classes] */
export const label = ([x, y], text, classes) => svg('text', { x, y, class: classes }, text);

/** @param {Point[]} points @param {string} classes */
export const line = (points, classes) => svg('polyline', { points: points.join(' '), class: classes });

/** @param {Board['shape']} shape @param {string} classes @param {number} [scale] */
export function outline(shape, classes, scale = 1) {
  const half = (UNIT / 2) * scale;
  const third = half / Math.sqrt(3);
  if (shape === 'square') return svg('path', { class: classes, d: `M${-half} ${-half}H${half}V${half}H${-half}Z` });
  if (shape !== 'hexagon') return svg('circle', { class: classes, r: (shape === 'dot' ? 17 : HANDLE) * scale });
  return svg('path', { class: classes, d: `M0 ${-2 * third}L${half} ${-third}V${third}L0 ${2 * third}L${-half} ${third}V${-third}Z` });
}

/** A set as a small square with a spoke to each member. @param {Point} hub @param {Point[]} members @param {number} index */
export function spokes([x, y], members, index) {
  const d = members.map((member) => `M${x} ${y}L${member}`).join('');
  const group = svg('g', { class: 'set' }, svg('path', { d }), svg('rect', { x: x - 5, y: y - 5, width: 10, height: 10 }));
  group.style.setProperty('--tint', SET_TINTS[index % SET_TINTS.length]);
  return group;
}

/** @param {Pick<View, 'look'>} view */
export const isChase = ({ look }) => ['cat', 'tiger', 'angel'].includes(look);

/** @param {string} look @param {number} side */
export function stone(look, side) {
  if (look === 'stones') return svg('circle', { class: `stone of-${side}`, r: 14 });
  if (side === 1) return svg('circle', { class: 'piece of-1', r: 10 });
  return svg('path', { class: 'piece of-0', d: 'M-9 -9L9 9M9 -9L-9 9' });
}

const CAT = [
  ['tail', 'M6 15C20 17 21 6 16 1C13 -2 15 -7 18 -7'],
  ['fur', 'M-8 -5C-13 3 -14 12 -10 17H9C13 12 10 2 4 -5Z'],
  ['fur', 'M-12 -12L-13 -25L-5.5 -19.5Q-2 -20.5 1.5 -19.5L9 -25L8 -12C8 -5 3 -2 -2 -2S-12 -5 -12 -12Z'],
  ['nose', 'M-11 -21.5l3.5 2.5l-3 2zM7 -21.5l-3.5 2.5l3 2zM-3.7 -8.5h3.4l-1.7 2z'],
  ['eye', 'M-9.5 -13q3.5 -3.5 6 1q-3.5 3 -6 -1zM5.5 -13q-3.5 -3.5 -6 1q3.5 3 6 -1z'],
  ['pupil', 'M-6.4 -14.5q1.6 2 0 4q-1.6 -2 0 -4zM2.4 -14.5q1.6 2 0 4q-1.6 -2 0 -4z'],
  ['whisker', 'M-6 -7l-11 -2M-6 -6l-11 2M2 -7l11 -2M2 -6l11 2M-3 9v8M2 9v8'],
  ['stripe', 'M-2 -19v3.5M-10.5 2l5 2M-12 7l5 1.5M-12 12l5 1M7.5 2l-4 2M10 7l-4.5 1.5M10.5 12l-4.5 1'],
];

const ANGEL = [
  ['robe', 'M-2 0C-8 -10 -16 -10 -19 -9C-18 -1 -13 7 -5 7M2 0C8 -10 16 -10 19 -9C18 -1 13 7 5 7'],
  ['robe', 'M-3 -3L-9 16Q0 19 9 16L3 -3Z'],
  ['robe', 'M0 -2a5 5 0 1 1 .01 0'],
  ['ring', 'M0 -14a6 2 0 1 1 .01 0'],
];

/** @param {string} look */
export function runner(look) {
  return svg('g', {}, ...(look === 'angel' ? ANGEL : CAT).map(([classes, d]) => svg('path', { class: classes, d })));
}

/** A side's piece, for a legend. @param {View} view @param {number} side */
export function swatch(view, side) {
  const wire = () => svg('path', { class: `piece taken of-${side}`, d: 'M-16 0H16' });
  const block = () => svg('g', { class: 'blocked' }, outline(view.board?.shape ?? 'square', 'face'));
  const chased = side ? () => svg('g', {}, outline('dot', 'face', 1.4), runner(view.look)) : block;
  const piece = isChase(view) ? chased() : view.board?.shape === 'edge' ? wire() : stone(view.look, side);
  return svg('svg', { viewBox: '-24 -24 48 48', class: `look-${view.look}`, 'aria-hidden': 'true' }, piece);
}
