// Where everything on a board lies, in the units of the picture.

import { arrange } from './arrange.js';

/** @import {Board, Point} from '../types.js' */

/** @typedef {{name: string, at: Point, path?: string}} Cell a vertex; an edge has a path too */
/** @typedef {[number, number, number, number]} Box left, top, width and height */
/**
 * @typedef {object} Geometry
 * @property {Board['shape']} shape
 * @property {Map<string, Cell>} cells
 * @property {{name: string, at: Point, isTerminal: boolean}[]} nodes
 * @property {Point[][]} links
 * @property {{hub: Point, members: Cell[]}[]} sets
 * @property {{at: Point, text: string}[]} labels
 * @property {{owner: number | null, points: Point[]}[]} sides
 * @property {Box} box
 * @property {number} [clearance] how wide the handles of edges can be, and stay apart
 */

/** The width of a cell. */
export const UNIT = 40;
/** With more edges, each handle is just in the middle. */
const MOST_PLACED = 200;
/** Where along an edge its handle may be, the better places first. */
const SHARES = Array.from({ length: 37 }, (_, step) => 0.5 + 0.02 * Math.ceil(step / 2) * (-1) ** step);
export const PITCH = Math.sqrt(3) / 2;

/** @param {Point} one @param {Point} other */
export const distance = ([x, y], [farX, farY]) => Math.hypot(x - farX, y - farY);

/** @param {Point[]} points @returns {Point} */
export function middle(points) {
  const [x, y] = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / (points.length || 1));
  return [x, y];
}

/** @param {Point[]} points @param {number} margin @returns {Box} */
function boxAround(points, margin) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const along = points.length ? points.map((point) => point[axis]) : [0];
    return [Math.min(...along) - margin, Math.max(...along) + margin];
  });
  return [left, top, right - left, bottom - top];
}

/** @param {Board['shape']} shape @param {Cell[]} cells @param {Box} box @returns {Geometry} */
function bare(shape, cells, box) {
  return { shape, cells: new Map(cells.map((cell) => [cell.name, cell])), nodes: [], links: [], sets: [], labels: [], sides: [], box };
}

/** The centre of a cell of an endless board. @param {Board} board @param {number[]} cell @returns {Point} */
export function centreOf({ shape, endless }, [x, y]) {
  const down = endless === 'up' ? -y : y;
  return shape === 'hexagon' ? [(x - y / 2) * UNIT, down * PITCH * UNIT] : [x * UNIT, down * UNIT];
}

/** The cells of an endless board that cover a box. @param {Board} board @param {Box} box */
export function endlessGeometry(board, box) {
  const [left, top, width, height] = box;
  const [slant, pitch] = centreOf(board, [0, 1]);
  const rows = [top / pitch, (top + height) / pitch];
  const cells = [];
  for (let y = Math.floor(Math.min(...rows)); y <= Math.ceil(Math.max(...rows)); y++) {
    for (let x = Math.floor((left - y * slant) / UNIT); x <= Math.ceil((left + width - y * slant) / UNIT); x++) {
      cells.push({ name: `${x},${y}`, at: centreOf(board, [x, y]) });
    }
  }
  return bare(board.shape, cells, box);
}

/** @param {Board} board @param {string[]} [places] where a person has drawn the vertices */
export function finiteGeometry(board, places) {
  return board.labels ? gridGeometry(board) : graphGeometry(board, places);
}

/** @param {Board} board */
function gridGeometry({ shape, names = [], points, labels = [], sides = [] }) {
  /** @type {(point: [number, number, ...unknown[]]) => Point} */
  const scaled = ([x, y]) => [x * UNIT, y * UNIT];
  const centres = (points ?? []).map(scaled);
  const written = labels.map((label) => ({ at: scaled(label), text: label[2] }));
  const box = boxAround([...centres, ...written.map((label) => label.at)], (sides.length ? 0.95 : 0.62) * UNIT);
  const [midX, midY] = middle(centres);
  const border = (/** @type {number[]} */ cells) => {
    const [from, to] = [centres[cells[0]], centres[cells[cells.length - 1]]];
    const length = distance(from, to) || 1;
    const [alongX, alongY] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
    const out = Math.sign((from[0] - midX) * -alongY + (from[1] - midY) * alongX) * UNIT * 0.26;
    return [from, to].map(([x, y], end) => {
      const inset = (end ? -0.1 : 0.1) * UNIT;
      return /** @type {Point} */ ([x - alongY * out + alongX * inset, y + alongX * out + alongY * inset]);
    });
  };
  const geometry = bare(shape, names.map((name, index) => ({ name, at: centres[index] })), box);
  return { ...geometry, labels: written, sides: sides.map(({ owner, cells }) => ({ owner, points: border(cells) })) };
}

/** Scales points so that most are `gap` from their nearest. @param {Point[]} points @param {number} gap @returns {Point[]} */
function spread(points, gap) {
  const nearest = (/** @type {Point} */ point) => points.reduce((least, far) => Math.min(least, distance(point, far) || Infinity), Infinity);
  const gaps = points.slice(0, 300).map(nearest).sort((one, other) => one - other);
  const scale = gap / gaps[Math.floor(gaps.length / 5)] || 1;
  return points.map(([x, y]) => [x * scale, y * scale]);
}

/** @param {Board} board @param {string[]} [places] */
function graphGeometry(board, places) {
  const { shape, names = [], nodes = [], links = [] } = board;
  const [sets, firstNode] = [board.sets ?? [], shape === 'edge' ? 0 : names.length];
  const count = firstNode + nodes.length;
  const drawn = places?.map((place) => /** @type {Point} */ (place.split(',').map(Number)));
  const spokes = sets.flatMap((set, index) => set.map((vertex) => /** @type {Point} */ ([vertex, count + index])));
  const gap = shape === 'edge' ? (links.length > 2 * count ? 4.5 : 3) : sets.length ? 1.3 : 1.8;
  const isDrawn = drawn?.length === count && drawn.every(([x, y]) => Number.isFinite(x + y));
  const points = isDrawn ? drawn : spread(board.points ?? arrange(count + sets.length, [...links, ...spokes]), gap * UNIT);
  const cells = shape === 'edge' ? edgeCells(names, links, points) : names.map((name, index) => ({ name, at: points[index] }));
  const hubs = isDrawn ? hubsAmong(sets, points) : points.slice(count);
  return {
    ...bare(shape, cells, boxAround([...points, ...hubs, ...cells.map((cell) => cell.at)], UNIT)),
    nodes: nodes.map((name, index) => ({ name, at: points[firstNode + index], isTerminal: !!board.terminals?.includes(firstNode + index) })),
    clearance: shape === 'edge' && links.length <= MOST_PLACED ? clearance(cells.map((cell) => cell.at), points) : 0,
    links: shape === 'edge' ? [] : links.map((ends) => ends.map((end) => points[end])),
    sets: sets.map((set, index) => ({ hub: hubs[index], members: set.map((vertex) => cells[vertex]) })),
  };
}

/** A place near the middle of each set that is clear of the rest. @param {number[][]} sets @param {Point[]} points */
export function hubsAmong(sets, points) {
  const taken = [...points];
  for (const set of sets) {
    const [x, y] = middle(set.map((vertex) => points[vertex]));
    const spiral = Array.from({ length: 40 }, (_, step) => /** @type {Point} */ ([x + 6 * step * Math.sin(step), y + 6 * step * Math.cos(step)]));
    taken.push(spiral.find((place) => taken.every((other) => distance(place, other) > 0.9 * UNIT)) ?? [x, y]);
  }
  return taken.slice(points.length);
}

/** @param {Point[]} handles @param {Point[]} nodes */
function clearance(handles, nodes) {
  return Math.min(...handles.map((handle, at) => Math.min(...[...handles.slice(0, at), ...nodes].map((other) => distance(handle, other)))));
}

/** From a point to a straight edge. @param {Point} point @param {Point[]} ends */
function distanceTo(point, [[x, y], [toX, toY]]) {
  const along = ((point[0] - x) * (toX - x) + (point[1] - y) * (toY - y)) / ((toX - x) ** 2 + (toY - y) ** 2 || 1);
  const share = Math.min(Math.max(along, 0), 1);
  return distance(point, [x + share * (toX - x), y + share * (toY - y)]);
}

/**
 * Parallel edges bend apart, and each edge has its handle where it is clearest of the others.
 * @param {string[]} names @param {Point[]} links @param {Point[]} points @returns {Cell[]}
 */
function edgeCells(names, links, points) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  const handles = [...points];
  return links.map((ends, index) => {
    const key = [...ends].sort().join();
    const earlier = seen.get(key) ?? 0;
    seen.set(key, earlier + 1);
    const [[x, y], [toX, toY]] = [...ends].sort().map((end) => points[end]);
    if (ends[0] === ends[1]) {
      const size = 22 + 12 * earlier;
      return { name: names[index], at: [x, y - 2 * size], path: `M${x} ${y}a${size} ${size} 0 1 1 .1 0` };
    }
    const bend = (Math.ceil(earlier / 2) * (earlier % 2 ? 56 : -56)) / Math.hypot(toX - x, toY - y);
    const [viaX, viaY] = [(x + toX) / 2 + (y - toY) * bend, (y + toY) / 2 + (toX - x) * bend];
    /** @type {(share: number) => Point} */
    const along = (t) => [(1 - t) ** 2 * x + 2 * t * (1 - t) * viaX + t * t * toX, (1 - t) ** 2 * y + 2 * t * (1 - t) * viaY + t * t * toY];
    let at = along(0.5);
    if (links.length <= MOST_PLACED) {
      const crossing = links.filter((other) => [...other].sort().join() !== key).map((other) => other.map((end) => points[end]));
      const room = (/** @type {Point} */ place) => Math.min(UNIT, ...handles.map((other) => distance(place, other) / 2), ...crossing.map((edge) => distanceTo(place, edge)));
      const rooms = SHARES.map((share) => room(along(share)));
      at = along(SHARES[rooms.findIndex((own) => own >= 0.95 * Math.max(...rooms))]);
    }
    handles.push(at);
    return { name: names[index], at, path: `M${x} ${y}Q${viaX} ${viaY} ${toX} ${toY}` };
  });
}
