// Pans and zooms a picture by dragging, pinching and the wheel.

import { distance } from './geometry.js';

/** @import {Point} from '../types.js' */
/** @import {Box} from './geometry.js' */

/** A press that moves less than this many pixels is a click. */
const SLIP = 6;

export class Camera {
  /** @type {Box} */
  #home = [0, 0, 1, 1];
  /** @type {Point} */
  #centre = [0, 0];
  #scale = 1;
  #isEndless = false;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** Whether the last press was a drag, and so no click. */
  hasDragged = false;

  /** @param {SVGSVGElement} picture @param {() => void} onMove */
  constructor(picture, onMove) {
    this.picture = picture;
    this.onMove = onMove;
    picture.addEventListener('pointerdown', (event) => {
      if (event.isPrimary) this.#pointers.clear();
      this.hasDragged = this.#pointers.size > 0;
      this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    picture.addEventListener('pointermove', (event) => this.#drag(event));
    picture.addEventListener('pointerup', (event) => this.#pointers.delete(event.pointerId));
    picture.addEventListener('wheel', (event) => {
      if (!this.#pans) return;
      event.preventDefault();
      this.zoom(Math.exp(-Math.sign(event.deltaY) * 0.12), this.#inPicture([event.clientX, event.clientY]));
    }, { passive: false });
  }

  get isZoomed() {
    return this.#scale > 1;
  }

  get #pans() {
    return this.#isEndless || this.isZoomed;
  }

  /** @param {Box} home @param {boolean} isEndless */
  frame(home, isEndless) {
    [this.#home, this.#isEndless] = [home, isEndless];
    this.reset();
  }

  /** @param {Point} [centre] */
  reset(centre) {
    const [left, top, width, height] = this.#home;
    [this.#centre, this.#scale] = [centre ?? [left + width / 2, top + height / 2], 1];
    this.#apply();
  }

  /** @param {number} factor @param {Point} [fixed] the point that stays where it is */
  zoom(factor, fixed = this.#centre) {
    const scale = Math.min(Math.max(this.#scale * factor, this.#isEndless ? 0.4 : 1), this.#isEndless ? 3 : 12);
    const [x, y] = [0, 1].map((axis) => fixed[axis] + ((this.#centre[axis] - fixed[axis]) * this.#scale) / scale);
    [this.#centre, this.#scale] = [[x, y], scale];
    if (this.#pans) this.#apply();
    else this.reset();
  }

  /** What can be seen, which is more than the view box if the shapes differ. @returns {Box} */
  visible() {
    const [width, height] = [this.#home[2] / this.#scale, this.#home[3] / this.#scale];
    const shown = this.picture.getBoundingClientRect();
    const ratio = shown.width / shown.height || width / height;
    const [across, down] = [Math.max(width, height * ratio), Math.max(height, width / ratio)];
    return [this.#centre[0] - across / 2, this.#centre[1] - down / 2, across, down];
  }

  /** Moves as little as will show a point. @param {Point} point @param {number} margin */
  reveal(point, margin) {
    if (!this.#pans) return;
    const sizes = this.visible().slice(2);
    const [x, y] = [0, 1].map((axis) => {
      const reach = Math.max(sizes[axis] / 2 - margin, 0);
      return Math.min(Math.max(this.#centre[axis], point[axis] - reach), point[axis] + reach);
    });
    this.#centre = [x, y];
    this.#apply();
  }

  #apply() {
    const [width, height] = [this.#home[2] / this.#scale, this.#home[3] / this.#scale];
    this.picture.setAttribute('viewBox', `${this.#centre[0] - width / 2} ${this.#centre[1] - height / 2} ${width} ${height}`);
    this.picture.classList.toggle('pans', this.#pans);
    this.onMove();
  }

  /** @param {Point} onScreen @returns {Point} */
  #inPicture([x, y]) {
    const point = new DOMPoint(x, y).matrixTransform(this.picture.getScreenCTM()?.inverse());
    return [point.x, point.y];
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const from = this.#pointers.get(event.pointerId);
    /** @type {Point} */
    const to = [event.clientX, event.clientY];
    if (!from || !event.buttons || !this.#pans || (!this.hasDragged && distance(from, to) < SLIP)) return;
    this.hasDragged = true;
    this.picture.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, to);
    const anchor = [...this.#pointers.values()].find((pointer) => pointer !== to);
    if (anchor) {
      this.zoom(distance(anchor, to) / (distance(anchor, from) || 1), this.#inPicture(anchor));
    } else {
      const [before, after] = [this.#inPicture(from), this.#inPicture(to)];
      this.#centre = [this.#centre[0] + before[0] - after[0], this.#centre[1] + before[1] - after[1]];
      this.#apply();
    }
  }
}
