// A drawn hypergraph, as an address and as a file. In an address its sets are lists of numbers, in `lead`.

import { addressOf } from './address.js';
import { UNIT, distance } from './board/geometry.js';

/** @import {Point, Setup, View} from './types.js' */

/** @typedef {{names: string[], points: Point[], sets: number[][]}} Drawing */

export const [WIDTH, HEIGHT] = [520, 420];
const MARGIN = 30;
/** No larger file is a drawing. */
const MOST_BYTES = 1 << 20;

/** @param {number} index */
const usualName = (index) => String.fromCharCode(97 + (index % 26)) + (index < 26 ? '' : Math.floor(index / 26));

/** @param {string[]} names */
export function freeName(names) {
  let index = 0;
  while (names.includes(usualName(index))) index++;
  return usualName(index);
}

/** @param {number[]} point @returns {Point} */
export const inside = ([x, y]) => [Math.round(Math.min(Math.max(x || 0, MARGIN), WIDTH - MARGIN)), Math.round(Math.min(Math.max(y || 0, MARGIN), HEIGHT - MARGIN - 8))];

/** The first of many places that is clear of the vertices. @param {Point[]} points */
export function freePlace(points) {
  const ring = Array.from({ length: 400 }, (_, step) => {
    const radius = 170 - 50 * (Math.floor(step / 12) % 4);
    return inside([WIDTH / 2 + 1.25 * radius * Math.sin(step * 2.618), HEIGHT / 2 - radius * Math.cos(step * 2.618)]);
  });
  return ring.find((place) => points.every((point) => distance(place, point) > UNIT)) ?? ring[points.length % ring.length];
}

/** @param {string} list */
const numbers = (list) => list.split(',').map(Number);

/** @param {Drawing} drawing */
export function addressOfDrawing({ names, points, sets }) {
  const areUsual = names.every((name, index) => name === usualName(index));
  return addressOf('draw', { places: points.map(String), lead: sets.map(String), names: areUsual ? [] : names });
}

/** @param {Setup} setup @returns {Drawing} */
export function drawingAt({ places = [], lead = [], names = [] }) {
  const points = places.map(numbers).map(inside);
  const sets = lead.map(numbers).filter((set) => set.every((vertex) => vertex in points));
  return { names: new Set(names).size === points.length ? [...new Set(names)] : points.map((_, index) => usualName(index)), points, sets };
}

/** A game's board as a drawing, if it is a short list of sets. @param {View} view @param {string[]} [places] @returns {Drawing | undefined} */
export function drawingOf({ board }, places = []) {
  if (!board?.isJustSets || !board.names || !board.sets) return undefined;
  const points = places.length === board.names.length ? places.map(numbers).map(inside) : [];
  while (points.length < board.names.length) points.push(freePlace(points));
  return { names: board.names, points, sets: board.sets };
}

/** HIF, with each vertex's place among its attributes. @param {Drawing} drawing */
export function asFile({ names, points, sets }) {
  const incidences = sets.flatMap((set, edge) => set.map((vertex) => ({ edge, node: names[vertex] })));
  return new Blob([JSON.stringify({ nodes: names.map((node, vertex) => ({ node, attrs: { place: points[vertex] } })), incidences })]);
}

/** The places of a game's vertices, if its file is a saved drawing. @param {Blob} file @param {View} view @returns {Promise<string[] | undefined>} */
export async function placesIn(file, { board }) {
  if (file.size > MOST_BYTES || !board?.isJustSets) return undefined;
  try {
    /** @type {{nodes: {node: string, attrs: {place: Point}}[]}} */
    const { nodes } = JSON.parse(await file.text());
    const places = board.names?.map((name) => nodes.find(({ node }) => String(node) === name)?.attrs.place ?? []);
    return places?.every((place) => place.length === 2 && place.every(Number.isFinite)) ? places.map(String) : undefined;
  } catch {
    return undefined;
  }
}
