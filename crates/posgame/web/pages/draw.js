// Drawing a hypergraph. The drawing is kept in the URL, as `places` and as sets of their numbers in `lead`.

import { addressOf } from '../address.js';
import { UNIT, distance, hubsAmong } from '../board/geometry.js';
import { label, outline, placed, spokes } from '../board/pieces.js';
import { button, fill, html, svg } from '../dom.js';
import { download, pack } from '../files.js';

/** @import {Point} from '../types.js' */

/** @typedef {{points: Point[], sets: number[][]}} Drawing */

const [WIDTH, HEIGHT, MARGIN] = [520, 420, 30];
/** @type {Record<string, Point | undefined>} */
const NUDGES = { ArrowLeft: [-10, 0], ArrowRight: [10, 0], ArrowUp: [0, -10], ArrowDown: [0, 10] };

/** @param {number} index */
const nameOf = (index) => String.fromCharCode(97 + (index % 26)) + (index < 26 ? '' : Math.floor(index / 26));

/** @param {number[]} point @returns {Point} */
const inside = ([x, y]) => [Math.round(Math.min(Math.max(x || 0, MARGIN), WIDTH - MARGIN)), Math.round(Math.min(Math.max(y || 0, MARGIN), HEIGHT - MARGIN - 8))];

/** @param {Drawing} drawing */
function asHif({ points, sets }) {
  const incidences = sets.flatMap((set, edge) => set.map((vertex) => ({ edge, node: nameOf(vertex) })));
  return new Blob([JSON.stringify({ nodes: points.map((_, vertex) => ({ node: nameOf(vertex) })), incidences })]);
}

/** The first of many places that is clear of the vertices. @param {Point[]} points */
function freePlace(points) {
  const ring = Array.from({ length: 400 }, (_, step) => {
    const radius = 170 - 50 * (Math.floor(step / 12) % 4);
    return inside([WIDTH / 2 + 1.25 * radius * Math.sin(step * 2.618), HEIGHT / 2 - radius * Math.cos(step * 2.618)]);
  });
  return ring.find((place) => points.every((point) => distance(place, point) > UNIT)) ?? ring[points.length % ring.length];
}

class Editor {
  /** @type {Drawing[]} */
  #past = [];
  /** @type {Set<number>} */
  #chosen = new Set();
  /** The vertex under the pointer, and whether it has been moved. @type {{vertex: number, hasMoved: boolean} | undefined} */
  #held;
  list = html('ul');
  canvas = svg('svg', { class: 'board pans', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'group', 'aria-label': 'The drawing' });
  makeSet = button('Make a winning set', () => this.#addSet(), { class: 'primary' });
  remove = button('Delete', () => this.#removeChosen());

  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.drawing = drawing;
    this.canvas.addEventListener('pointerdown', (event) => this.#press(event));
    this.canvas.addEventListener('pointermove', (event) => this.#drag(event));
    this.canvas.addEventListener('pointerup', () => this.#release());
    this.#render();
  }

  /** @param {Partial<Drawing>} changes */
  change(changes) {
    this.#past.push(this.drawing);
    this.#set({ ...this.drawing, ...changes });
  }

  undo() {
    this.#chosen.clear();
    this.#set(this.#past.pop() ?? this.drawing);
  }

  /** @param {Point} point */
  addVertex(point) {
    this.change({ points: [...this.drawing.points, point] });
  }

  /** @param {Drawing} drawing */
  #set(drawing) {
    this.drawing = drawing;
    history.replaceState(null, '', addressOf('draw', { places: drawing.points.map(String), lead: drawing.sets.map(String) }));
    this.#render();
  }

  #addSet() {
    const set = [...this.#chosen].sort((one, other) => one - other);
    this.#chosen.clear();
    this.change({ sets: [...this.drawing.sets.filter((known) => String(known) !== String(set)), set] });
  }

  #removeChosen() {
    const kept = [...this.drawing.points.keys()].filter((vertex) => !this.#chosen.has(vertex));
    const sets = this.drawing.sets.map((set) => set.map((vertex) => kept.indexOf(vertex)).filter((vertex) => vertex >= 0));
    this.#chosen.clear();
    this.change({ points: kept.map((vertex) => this.drawing.points[vertex]), sets: sets.filter((set) => set.length) });
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.canvas.getScreenCTM()?.inverse());
    return inside([x, y]);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const point = this.#pointOf(event);
    const vertex = this.drawing.points.findIndex((known) => distance(known, point) < 0.7 * UNIT);
    if (vertex < 0) return this.addVertex(point);
    this.#held = { vertex, hasMoved: false };
    this.canvas.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const [held, point] = [this.#held, this.#pointOf(event)];
    if (!held || (!held.hasMoved && distance(point, this.drawing.points[held.vertex]) < 0.7 * UNIT)) return;
    if (!held.hasMoved) this.#past.push(this.drawing);
    held.hasMoved = true;
    this.drawing = { ...this.drawing, points: this.drawing.points.with(held.vertex, point) };
    this.#render();
  }

  #release() {
    if (this.#held?.hasMoved) this.#set(this.drawing);
    else if (this.#held) this.#toggle(this.#held.vertex);
    this.#held = undefined;
  }

  /** @param {number} vertex */
  #toggle(vertex) {
    if (!this.#chosen.delete(vertex)) this.#chosen.add(vertex);
    this.#render();
  }

  /** @param {KeyboardEvent} event @param {number} vertex */
  #key(event, vertex) {
    const [nudge, [x, y]] = [NUDGES[event.key], this.drawing.points[vertex]];
    if (nudge) this.change({ points: this.drawing.points.with(vertex, inside([x + nudge[0], y + nudge[1]])) });
    else if (event.key === 'Enter' || event.key === ' ') this.#toggle(vertex);
    else return;
    event.preventDefault();
    this.canvas.querySelectorAll('g[tabindex]').forEach((dot, index) => index === vertex && dot instanceof SVGElement && dot.focus());
  }

  #render() {
    const { points, sets } = this.drawing;
    const dots = points.map((point, vertex) => {
      const isChosen = this.#chosen.has(vertex);
      const onkeydown = (/** @type {KeyboardEvent} */ event) => this.#key(event, vertex);
      const attributes = { class: isChosen ? 'lit' : 'playable', role: 'checkbox', tabindex: 0, 'aria-checked': String(isChosen), 'aria-label': nameOf(vertex), onkeydown };
      return svg('g', attributes, placed(point, outline('dot', 'face'), label([0, 0], nameOf(vertex), 'figure')), isChosen && placed(point, outline('dot', 'last', 1.25)));
    });
    const stars = hubsAmong(sets, points).map((hub, index) => spokes(hub, sets[index].map((vertex) => points[vertex]), index));
    fill(this.canvas, [...stars, ...dots, !points.length && label([WIDTH / 2, HEIGHT / 2], 'Click anywhere to add a vertex.')]);
    fill(this.list, sets.map((set) => {
      const names = set.map(nameOf).join(' ');
      const drop = () => this.change({ sets: sets.filter((other) => other !== set) });
      return html('li', { class: 'status' }, names, button('Remove', drop, { 'aria-label': `Remove the set ${names}` }));
    }));
    this.makeSet.disabled = this.remove.disabled = this.#chosen.size === 0;
  }
}

/** @type {import('../main.js').Page} */
export function draw({ setup }) {
  const [points, sets] = [setup.places, setup.lead].map((lists = []) => lists.map((list) => list.split(',').map(Number)));
  const editor = new Editor({ points: points.map(inside), sets: sets.filter((set) => set.every((vertex) => vertex in points)) });
  const play = async () => {
    const { drawing } = editor;
    location.assign(addressOf('play', { file: 'drawing.json', data: await pack(asHif(drawing)), places: drawing.points.map(String) }));
  };
  return [
    html('h1', {}, 'Draw a hypergraph'),
    html('p', {}, 'Click to add a vertex, and drag to move it. Select some, and make them a winning set.'),
    html('div', { class: 'columns' },
      html('div', {}, html('div', { class: 'frame' }, editor.canvas), html('div', { class: 'row' },
        editor.makeSet, button('Add a vertex', () => editor.addVertex(freePlace(editor.drawing.points))), editor.remove, button('Undo', () => editor.undo()))),
      html('div', { class: 'panel' }, html('h2', {}, 'Winning sets'), editor.list, html('div', { class: 'row' },
        button('Play and solve', play, { class: 'primary' }), button('Save as a file', () => download(asHif(editor.drawing), 'drawing', 'json'))))),
  ];
}
