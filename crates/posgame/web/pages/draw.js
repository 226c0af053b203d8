// Drawing a hypergraph. The drawing is kept in the address, and the last one in the browser too.

import { addressOf } from '../address.js';
import { call, inWords } from '../api.js';
import { ARROWS } from '../board/controls.js';
import { UNIT, distance, hubsAmong } from '../board/geometry.js';
import { label, outline, placed, spokes } from '../board/pieces.js';
import { button, fileChooser, fill, html, reveal, svg } from '../dom.js';
import { HEIGHT, WIDTH, addressOfDrawing, asFile, drawingAt, drawingOf, freeName, freePlace, inside, placesIn } from '../drawing.js';
import { download, pack } from '../files.js';
import { keep, kept } from '../store.js';

/** @import {Drawing} from '../drawing.js' */
/** @import {Point} from '../types.js' */

const NUDGE = 10;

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
    this.#set(drawing);
  }

  /** @param {Partial<Drawing>} changes */
  change(changes) {
    this.#past.push(this.drawing);
    this.#set({ ...this.drawing, ...changes });
  }

  /** @param {Drawing} drawing */
  replace(drawing) {
    this.#chosen.clear();
    this.change(drawing);
  }

  undo() {
    this.#chosen.clear();
    this.#set(this.#past.pop() ?? this.drawing);
  }

  /** @param {Point} point */
  addVertex(point) {
    const { names, points } = this.drawing;
    this.change({ names: [...names, freeName(names)], points: [...points, point] });
  }

  /** @param {Drawing} drawing */
  #set(drawing) {
    this.drawing = drawing;
    history.replaceState(null, '', addressOfDrawing(drawing));
    keep('drawing', drawing);
    this.#render();
  }

  #addSet() {
    const set = [...this.#chosen].sort((one, other) => one - other);
    this.#chosen.clear();
    this.change({ sets: [...this.drawing.sets.filter((known) => String(known) !== String(set)), set] });
  }

  #removeChosen() {
    const { names, points } = this.drawing;
    const left = [...points.keys()].filter((vertex) => !this.#chosen.has(vertex));
    const sets = this.drawing.sets.map((set) => set.map((vertex) => left.indexOf(vertex)).filter((vertex) => vertex >= 0));
    this.#chosen.clear();
    this.change({ names: left.map((vertex) => names[vertex]), points: left.map((vertex) => points[vertex]), sets: sets.filter((set) => set.length) });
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
    const [nudge, [x, y]] = [ARROWS[event.key], this.drawing.points[vertex]];
    if (nudge) this.change({ points: this.drawing.points.with(vertex, inside([x + NUDGE * nudge[0], y + NUDGE * nudge[1]])) });
    else if (event.key === 'Enter' || event.key === ' ') this.#toggle(vertex);
    else return;
    event.preventDefault();
    this.canvas.querySelectorAll('g[tabindex]').forEach((dot, index) => index === vertex && dot instanceof SVGElement && dot.focus());
  }

  #render() {
    const { names, points, sets } = this.drawing;
    const dots = points.map((point, vertex) => {
      const isChosen = this.#chosen.has(vertex);
      const onkeydown = (/** @type {KeyboardEvent} */ event) => this.#key(event, vertex);
      const attributes = { class: isChosen ? 'lit' : 'playable', role: 'checkbox', tabindex: 0, 'aria-checked': String(isChosen), 'aria-label': names[vertex], onkeydown };
      return svg('g', attributes, placed(point, outline('dot', 'face'), label([0, 0], names[vertex], 'figure')), isChosen && placed(point, outline('dot', 'last', 1.25)));
    });
    const stars = hubsAmong(sets, points).map((hub, index) => spokes(hub, sets[index].map((vertex) => points[vertex]), index));
    fill(this.canvas, [...stars, ...dots, !points.length && label([WIDTH / 2, HEIGHT / 2], 'Click anywhere to add a vertex.')]);
    fill(this.list, sets.map((set) => {
      const members = set.map((vertex) => names[vertex]).join(' ');
      const drop = () => this.change({ sets: sets.filter((other) => other !== set) });
      return html('li', { class: 'status' }, members, button('Remove', drop, { 'aria-label': `Remove the set ${members}` }));
    }));
    this.makeSet.disabled = this.remove.disabled = this.#chosen.size === 0;
  }
}

/** @type {import('../main.js').Page} */
export async function draw({ setup, leaving }) {
  const last = setup.places ? undefined : await kept('drawing');
  leaving.throwIfAborted();
  const [editor, problem] = [new Editor(last ?? drawingAt(setup)), html('p', { class: 'problem', role: 'alert' })];
  const play = async () => {
    const { drawing } = editor;
    location.assign(addressOf('play', { file: 'drawing.json', data: await pack(asFile(drawing)), places: drawing.points.map(String) }));
  };
  const open = async (/** @type {File} */ file) => {
    problem.textContent = '';
    try {
      const view = await call('view', { file: file.name, data: await pack(file) }, leaving);
      const drawing = drawingOf(view, await placesIn(file, view));
      if (!drawing) throw new Error(`${file.name} is not a list of up to 200 sets, so it cannot be drawn. It can be played under Open.`);
      editor.replace(drawing);
      reveal(editor.canvas);
    } catch (error) {
      problem.textContent = inWords(error);
      reveal(problem);
    }
  };
  return [
    html('h1', {}, 'Draw a hypergraph'),
    html('p', {}, 'Click to add a vertex, and drag to move it. Select some, and make them a winning set.'),
    html('div', { class: 'columns' },
      html('div', {}, html('div', { class: 'frame' }, editor.canvas), html('div', { class: 'row' },
        editor.makeSet, button('Add a vertex', () => editor.addVertex(freePlace(editor.drawing.points))), editor.remove, button('Undo', () => editor.undo()),
        button('New drawing', () => editor.replace(drawingAt({}))))),
      html('div', { class: 'panel' }, html('h2', {}, 'Winning sets'), editor.list, html('div', { class: 'row' },
        button('Play and solve', play, { class: 'primary' }), button('Save as a file', () => download(asFile(editor.drawing), 'drawing', 'json'))),
      html('p', { class: 'muted' }, 'Or open a saved drawing, or any short list of sets:'), fileChooser('A drawing', open), problem)),
  ];
}
