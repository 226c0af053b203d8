// Which overlays and opponents work in the game on show. The engine finds that out by trying.

import { Errand, call } from '../api.js';

/** @import {Offer} from '../types.js' */
/** @import {Match} from './match.js' */

/** While stones are set up or a record is stepped through, only the position at which that rests is tried. */
const REST_MS = 400;

export class Offers {
  /** @type {Map<string, Offer>} */
  #judged = new Map();
  #errand = new Errand();
  isJudging = false;

  /** @param {Match} match @param {AbortSignal} leaving */
  constructor(match, leaving) {
    let [start, game] = ['', ''];
    match.onView(({ startKey, name, heading, overlays }) => {
      if (startKey === start) return;
      const isNew = game !== `${name} ${heading}`;
      [start, game] = [startKey, `${name} ${heading}`];
      if (isNew) [this.#judged, this.isJudging] = [new Map(), overlays.length > 0];
      const signal = this.#errand.start();
      if (overlays.length) setTimeout(() => this.#judge(match, signal), isNew ? 0 : REST_MS);
    });
    leaving.addEventListener('abort', () => this.#errand.stop());
  }

  /** Undefined if it is not known. @param {string} name */
  of(name) {
    return this.#judged.get(name);
  }

  /** @param {Match} match @param {AbortSignal} signal */
  async #judge(match, signal) {
    // If the try itself fails, all is offered, and each says what is wrong when it is chosen.
    await call('offers', { ...match.setup, moves: [] }, signal, ({ offer }) => {
      if (offer) this.#judged.set(offer.name, offer);
      match.changed();
    }).catch(() => {});
    if (signal.aborted) return;
    this.isJudging = false;
    match.changed();
  }
}
