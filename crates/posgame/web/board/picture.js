// Draws a position. The cells last from one position to the next, so that no click is lost to a redraw.

import { fill, svg } from '../dom.js';
import { Camera } from './camera.js';
import { UNIT, centreOf, endlessGeometry, finiteGeometry } from './geometry.js';
import { overlayMarks } from './overlays.js';
import { HANDLE, isChase, label, line, outline, placed, runner, spokes, stone } from './pieces.js';

/** @import {Board, Overlay, Point, View} from '../types.js' */
/** @import {Cell, Geometry} from './geometry.js' */

/**
 * @typedef {object} Scene
 * @property {View} view
 * @property {Overlay} [overlay]
 * @property {string[]} [places]
 * @property {string} [selected]
 * @property {(name: string) => boolean} [isPlayable]
 */

/** An endless board starts with so many cells in sight. */
const SIGHT = 13;
/** Only a board with no more vertices has their names on it. */
const MOST_NAMED = 80;
const LONGEST_NAME = 14;
/** Wide enough for a finger. */
const HANDLE_PIXELS = 26;

/** @param {string} name */
const shortened = (name) => ([...name].length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME - 1).join('')}…` : name);

export class Picture {
  #layers = { under: svg('g', { class: 'under' }), cells: svg('g'), over: svg('g', { class: 'over' }), runner: svg('g', { class: 'runner' }) };
  /** @type {Map<string, SVGElement>} */
  #faces = new Map();
  #key = '';
  /** @type {Scene | undefined} */
  scene;
  /** @type {Geometry | undefined} */
  geometry;
  element = svg('svg', { class: 'board', role: 'img' }, ...Object.values(this.#layers));
  camera = new Camera(this.element, () => this.#fit());

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /** @param {Scene} scene */
  show(scene) {
    const { board, look } = scene.view;
    const [isNew, before] = [scene.view !== this.scene?.view, this.action];
    this.scene = scene;
    if (!board) return;
    const key = isNew ? JSON.stringify([board, look, scene.places]) : this.#key;
    if (key !== this.#key) {
      this.#key = key;
      this.element.setAttribute('class', `board look-${look}`);
      fill(this.#layers.runner, [isChase(scene.view) && runner(look)]);
      this.#setUp(board, scene.places);
    }
    const { action } = this;
    if (action && String(action) !== String(before)) this.camera.reveal(action, (isChase(scene.view) ? 3 : 1) * UNIT);
    this.#paint();
  }

  /** Where the runner is, whose opponent may block far away; or else the last stone. */
  get action() {
    const view = this.scene?.view;
    const name = view && (isChase(view) ? view.stones[1][0] : (view.last.at(-1) ?? (view.board?.endless && view.stones.flat().at(-1))));
    return name ? this.locate(name) : undefined;
  }

  /** How wide a vertex is on the screen. */
  get cellPixels() {
    const width = this.geometry?.shape === 'edge' ? 2 * HANDLE * this.#handleScale : UNIT;
    return width * this.#pixelsPerUnit;
  }

  get #pixelsPerUnit() {
    return this.element.getBoundingClientRect().width / this.camera.visible()[2] || 1;
  }

  /** On a small screen the handles of edges grow, as far as they stay apart. */
  get #handleScale() {
    const wanted = HANDLE_PIXELS / this.#pixelsPerUnit;
    return Math.max(Math.min(wanted, this.geometry?.clearance ?? 0) / (2 * HANDLE), 1);
  }

  #fit() {
    this.element.style.setProperty('--handle', String(this.geometry?.shape === 'edge' ? this.#handleScale : 1));
    this.#cover();
  }

  /** @param {string} name @returns {Point | undefined} */
  locate(name) {
    const board = this.scene?.view.board;
    return board?.endless ? centreOf(board, name.split(',').map(Number)) : this.geometry?.cells.get(name)?.at;
  }

  /** What a screen reader says of a vertex. @param {string} name */
  describe(name) {
    return this.#faces.get(name)?.getAttribute('aria-label') ?? name;
  }

  /** @param {Board} board @param {string[]} [places] */
  #setUp(board, places) {
    this.geometry = undefined;
    const geometry = board.endless ? undefined : finiteGeometry(board, places);
    const box = geometry?.box ?? [(-SIGHT * UNIT) / 2, (-SIGHT * UNIT) / 2, SIGHT * UNIT, SIGHT * UNIT];
    this.element.style.aspectRatio = `${box[2]} / ${box[3]}`;
    if (geometry) this.#build(geometry);
    this.camera.frame(box, !geometry);
  }

  /** Makes more of an endless board, once its rim comes into sight. */
  #cover() {
    const board = this.scene?.view.board;
    if (!board?.endless) return;
    const [left, top, width, height] = this.camera.visible();
    const [x, y, across, down] = this.geometry?.box ?? [0, 0, 0, 0];
    if (left >= x && top >= y && left + width <= x + across && top + height <= y + down) return;
    const spare = 3 * UNIT;
    this.#build(endlessGeometry(board, [left - spare, top - spare, width + 2 * spare, height + 2 * spare]));
    this.#paint();
  }

  /** @param {Geometry} geometry */
  #build(geometry) {
    this.geometry = geometry;
    const face = (/** @type {Cell} */ { name, at, path }) => {
      const handle = placed(at, outline(geometry.shape, 'face'));
      return svg('g', { role: 'button', 'data-name': name }, svg('title', {}, name), path && svg('path', { class: 'wire', d: path }), handle);
    };
    this.#faces = new Map([...geometry.cells].map(([name, cell]) => [name, face(cell)]));
    // A click anywhere on an edge counts, but never one on the handle of another.
    const reaches = [...geometry.cells.values()].map(({ name, path }) => path && svg('path', { class: 'reach', d: path, 'data-edge': name }));
    fill(this.#layers.cells, [...reaches, ...this.#faces.values()]);
  }

  #paint() {
    const { scene, geometry } = this;
    if (!scene?.view.board || !geometry) return;
    const { view, overlay = {}, selected } = scene;
    const owners = new Map(view.stones.flatMap((names, side) => names.map((name) => [name, side])));
    const lit = new Set([...view.winning, ...view.offer, selected]);
    const [zone, marked] = [new Set(overlay.zone), new Set(view.marked)];
    const { marks, tints, notes } = overlayMarks(overlay, scene.view.board, geometry, selected);
    this.element.classList.toggle('tiled', !!overlay.tiles);
    for (const [name, face] of this.#faces) {
      const side = owners.get(name);
      const states = { playable: scene.isPlayable?.(name), lit: lit.has(name), 'in-zone': zone.has(name), marked: marked.has(name), blocked: isChase(view) && side === 0 };
      face.setAttribute('class', Object.entries(states).flatMap(([state, holds]) => (holds ? [state] : [])).join(' '));
      face.setAttribute('aria-label', [name, side === undefined ? 'free' : view.stoneNames[side], notes.get(name)].filter(Boolean).join(', '));
      face.style.setProperty('--tint', tints.get(name) ?? null);
    }
    const glows = [...geometry.cells.values()].flatMap(({ name, path }) => (path && lit.has(name) ? [svg('path', { class: 'halo-wire', d: path })] : []));
    fill(this.#layers.under, [...groundwork(geometry, view, owners), ...glows]);
    const [pairs, rest] = [true, false].map((wanted) => marks.filter((mark) => mark.classList.contains('pair') === wanted));
    fill(this.#layers.over, [...pairs, ...this.#pieces(scene, geometry, owners), ...writing(geometry), ...rest]);
    const [x, y] = (isChase(view) && this.locate(view.stones[1][0])) || [0, 0];
    this.#layers.runner.style.transform = `translate(${x}px, ${y}px)`;
  }

  /** @param {Scene} scene @param {Geometry} geometry @param {Map<string, number>} owners */
  #pieces({ view, isPlayable, overlay }, { cells, shape }, owners) {
    const pieces = [];
    for (const { name, at, path } of cells.values()) {
      const side = owners.get(name);
      if (side !== undefined && path) pieces.push(svg('path', { class: `piece taken of-${side}`, d: path }));
      else if (side !== undefined && !isChase(view)) pieces.push(placed(at, stone(view.look, side)));
      else if (isChase(view) && view.mover === 1 && view.takes && !overlay?.values && isPlayable?.(name)) pieces.push(placed(at, svg('circle', { class: 'hint', r: 5 })));
      if (view.last.includes(name)) pieces.push(placed(at, outline(shape, 'last', shape === 'square' || shape === 'hexagon' ? 0.88 : 1.15)));
    }
    return view.trail ? [line(view.trail.flatMap((name) => [this.locate(name) ?? [0, 0]]), 'trail'), ...pieces] : pieces;
  }
}

/** The sides, links and sets, which lie under the cells. @param {Geometry} geometry @param {View} view @param {Map<string, number>} owners */
function groundwork({ sides, links, sets }, view, owners) {
  const bothBuild = ['maker-maker', 'misere', 'picker-painter'].includes(view.rules);
  const stars = sets.map(({ hub, members }, index) => {
    const holders = new Set(members.map(({ name }) => owners.get(name)));
    const star = spokes(hub, members.map(({ at }) => at), index);
    star.classList.toggle('dead', view.rules !== 'recycled' && holders.has(1) && (!bothBuild || holders.has(0)));
    return star;
  });
  return [
    ...sides.map(({ points }) => line(points, 'side rim')),
    ...sides.map(({ owner, points }) => line(points, `side of-${owner}`)),
    ...links.map((ends) => line(ends, 'link')),
    ...stars,
  ];
}

/** The nodes and all names. @param {Geometry} geometry */
function writing({ shape, cells, nodes, labels }) {
  const below = (/** @type {{name: string, at: Point}} */ { name, at }) => label([at[0], at[1] + 28], shortened(name), 'halo');
  return [
    ...labels.map(({ at, text }) => label(at, text)),
    ...nodes.map(({ at, isTerminal }) => placed(at, svg('circle', { class: isTerminal ? 'node terminal' : 'node', r: isTerminal ? 17 : 13 }))),
    ...nodes.map((node) => (node.name.length <= 2 ? label(node.at, node.name, 'on-node') : (nodes.length <= 16 || node.isTerminal) && below(node))),
    ...(shape === 'dot' && cells.size <= MOST_NAMED ? [...cells.values()].map(below) : []),
  ];
}
