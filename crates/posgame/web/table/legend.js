// Who is who, and what the colours mean.

import { line, outline, swatch } from '../board/pieces.js';
import { html, svg } from '../dom.js';

/** @import {View} from '../types.js' */

/** @param {View} view @param {(side: number) => boolean} isHuman */
export function legend(view, isHuman) {
  const { players, roles, stoneNames, marked, marks, trail, board, look } = view;
  const entry = (/** @type {SVGElement | undefined} */ sign, /** @type {string} */ text) => html('span', {}, sign, text);
  const sample = (/** @type {SVGElement} */ shape) => svg('svg', { viewBox: '-24 -24 48 48', class: `look-${look}`, 'aria-hidden': 'true' }, shape);
  const who = (/** @type {number} */ side) => `${players[side]}${roles ? ` as ${roles[side]}` : ''} (${isHuman(side) ? 'you' : 'computer'})`;
  // Neither Picker nor Painter owns a colour.
  if (look === 'paint') return [...[0, 1].map((side) => entry(swatch(view, side), stoneNames[side])), ...[0, 1].map((side) => entry(undefined, who(side)))];
  return [
    ...[0, 1].map((side) => entry(swatch(view, side), stoneNames[side] === players[side] ? who(side) : `${stoneNames[side]} by ${who(side)}`)),
    marks && !!marked?.length && entry(sample(svg('g', { class: 'marked' }, outline(board?.shape ?? 'square', 'face'))), marks),
    trail && entry(sample(line([[-20, 0], [20, 0]], 'trail')), `where ${players[1]} has been`),
  ];
}
