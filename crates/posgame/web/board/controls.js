// Lets a picture be played on, by pointer or by keyboard.

import { button, fill, html, svg } from '../dom.js';
import { UNIT } from './geometry.js';
import { Picture } from './picture.js';
import { outline, placed } from './pieces.js';

/** @import {Point} from '../types.js' */
/** @import {Scene} from './picture.js' */

/** @type {Record<string, Point | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HELP = 'The board. Arrow keys move, Page Down and Page Up go through all vertices, Enter plays, and + and - zoom.';
/** A board with no more vertices needs no zoom, unless they are drawn smaller than so many pixels. */
const [FEW, SMALL] = [100, 24];

export class BoardControls {
  picture = new Picture();
  #cursor = '';
  #mark = svg('g');
  #spoken = html('p', { class: 'spoken', 'aria-live': 'polite' });
  #tooLarge = html('p', { hidden: true }, 'This board is too large to draw. It can still be solved, and moves can be typed.');
  zoom = html('div', { class: 'zoom', hidden: true },
    button('−', () => this.picture.camera.zoom(0.8), { 'aria-label': 'Zoom out' }),
    button('+', () => this.picture.camera.zoom(1.25), { 'aria-label': 'Zoom in' }),
    button('Centre', () => this.#centre()));
  element = html('div', { class: 'frame' }, this.picture.element, this.#tooLarge, this.#spoken);

  /** @param {(name: string) => void} pick */
  constructor(pick) {
    const { element, camera } = this.picture;
    element.append(this.#mark);
    new ResizeObserver(() => this.#offerZoom()).observe(this.element);
    for (const [name, value] of Object.entries({ role: 'application', tabindex: '0', 'aria-label': HELP })) element.setAttribute(name, value);
    element.addEventListener('click', ({ target }) => {
      const name = target instanceof Element ? (target.getAttribute('data-edge') ?? target.closest('[data-name]')?.getAttribute('data-name')) : null;
      if (typeof name !== 'string' || camera.hasDragged) return;
      this.#moveTo(name);
      pick(name);
    });
    element.addEventListener('keydown', (event) => {
      const arrow = ARROWS[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (arrow) this.#step(arrow);
      else if (event.key === 'Enter' || event.key === ' ') pick(this.#cursor);
      else if (event.key === 'PageDown' || event.key === 'PageUp') this.#cycle(event.key === 'PageUp' ? -1 : 1);
      else if ('+=-'.includes(event.key)) camera.zoom(event.key === '-' ? 0.8 : 1.25);
      else return;
      event.preventDefault();
      camera.reveal(this.picture.locate(this.#cursor) ?? [0, 0], UNIT);
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    const { board } = scene.view;
    this.picture.show(scene);
    this.picture.element.toggleAttribute('hidden', !board);
    this.#tooLarge.hidden = !!board;
    this.#offerZoom();
    const names = board?.names;
    const isThere = names ? names.includes(this.#cursor) : /^-?\d+,-?\d+$/.test(this.#cursor);
    this.#cursor = isThere ? this.#cursor : (names?.[0] ?? '0,0');
    this.#drawCursor();
  }

  #offerZoom() {
    const { scene, camera, cellPixels } = this.picture;
    const board = scene?.view.board;
    this.zoom.hidden = !board || !(board.endless || camera.isZoomed || (board.names?.length ?? 0) > FEW || cellPixels < SMALL);
  }

  /** The middle of all stones could be empty. */
  #centre() {
    this.picture.camera.reset(this.picture.scene?.view.board?.endless ? this.picture.action : undefined);
  }

  #drawCursor() {
    const [at, shape] = [this.picture.locate(this.#cursor), this.picture.geometry?.shape];
    fill(this.#mark, [at && shape && placed(at, outline(shape, 'cursor', shape === 'edge' ? 1.7 : 1.08))]);
  }

  /** @param {string} name */
  #moveTo(name) {
    this.#cursor = name;
    this.#spoken.textContent = this.picture.describe(name);
    this.#drawCursor();
  }

  /** @param {number} by */
  #cycle(by) {
    const names = [...(this.picture.geometry?.cells.keys() ?? [])];
    this.#moveTo(names.at((names.indexOf(this.#cursor) + by) % names.length) ?? '');
  }

  /** Goes to the nearest vertex that lies ahead, with straight on preferred. @param {Point} direction */
  #step([right, down]) {
    const [x, y] = this.picture.locate(this.#cursor) ?? [0, 0];
    let [best, least] = [this.#cursor, Infinity];
    for (const { name, at } of this.picture.geometry?.cells.values() ?? []) {
      const [ahead, aside] = [(at[0] - x) * right + (at[1] - y) * down, (at[0] - x) * down - (at[1] - y) * right];
      // Of two hexagons that lie alike, up takes the one that down comes from.
      const cost = ahead + 2.5 * Math.abs(aside - 0.01);
      if (ahead > 1 && cost < least) [best, least] = [name, cost];
    }
    this.#moveTo(best);
  }
}
