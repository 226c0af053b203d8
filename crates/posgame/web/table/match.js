// One game in progress: its position, its history, and the computer's moves. It draws nothing.

import { Errand, call, inWords, progressInWords } from '../api.js';

/** @import {Overlay, Setup, Verdict, View} from '../types.js' */

export const HUMAN = 'human';
export const THINK_SECONDS = 2;
/** Between the moves of two computers, so that they can be followed. */
const PAUSE_MS = 450;

/** The side that has a strategy of its own gets it; otherwise the person moves first. @param {View} view */
function usualPlayers({ strategies, mover }) {
  const own = strategies.findIndex(([first]) => first !== 'perfect' && first !== 'random');
  const computer = own >= 0 ? own : 1 - mover;
  return [0, 1].map((side) => (side === computer ? strategies[side][0] : HUMAN));
}

/** A pairing or a tiling is for the position before the moves. @param {string} [show] */
const lasts = (show) => show === 'pairing' || show === 'tiling';

export class Match {
  #play = new Errand();
  #drawing = new Errand();
  /** The lists of moves that were undone. @type {string[][]} */
  future = [];
  /** @type {Setup} */
  setup = {};
  /** @type {View | undefined} */
  view;
  /** @type {Overlay} */
  #overlay = {};
  /** @type {Verdict | undefined} */
  #verdict;
  problem = '';
  /** What the computer is doing, if it is at work on a move. */
  thinking = '';
  isLoading = false;
  isDrawing = false;
  isPaused = false;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  changed() {
    for (const listener of this.#listeners) listener();
  }

  /** Whether an answer is about the position and the question on show. @param {{key?: string}} answer */
  isOnShow({ key }) {
    return !!this.view && key === this.view.key;
  }

  get verdict() {
    return this.#verdict && this.isOnShow(this.#verdict) ? this.#verdict : undefined;
  }

  /** One that has come late must not displace the present position's. */
  set verdict(verdict) {
    if (verdict && this.isOnShow(verdict)) this.#verdict = verdict;
  }

  /** @returns {Overlay} */
  get overlay() {
    const isOfStart = lasts(this.setup.show) && this.#overlay.key === this.view?.startKey;
    return isOfStart || this.isOnShow(this.#overlay) ? this.#overlay : {};
  }

  get moves() {
    return this.setup.moves ?? [];
  }

  /** @param {number} side */
  isHuman(side) {
    return this.setup.players?.[side] === HUMAN;
  }

  get isComputersTurn() {
    return !!this.view && this.view.turn !== 'over' && !this.isHuman(this.view.mover);
  }

  /**
   * Goes to another position. If the engine refuses it, all stays as it was.
   * @param {Setup} setup @param {{verdict?: Verdict, future?: string[][], isPaused?: boolean, known?: View}} [kept]
   */
  async go(setup, { verdict, future = [], isPaused = false, known } = {}) {
    const signal = this.#play.start();
    [this.isLoading, this.thinking] = [true, ''];
    this.changed();
    try {
      /** @type {View} */
      const view = known ?? await call('view', setup, signal);
      const players = setup.players?.length === 2 ? setup.players : usualPlayers(view);
      Object.assign(this, { setup: { ...setup, players }, view, future, isPaused, problem: '', isLoading: false });
      this.verdict = verdict;
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
      return;
    }
    this.#reply(signal);
    this.draw();
  }

  /** @param {string} move */
  play(move) {
    return this.go({ ...this.setup, moves: [...this.moves, move] });
  }

  /** Changes how the same position is played. @param {Setup} changes */
  adjust(changes) {
    return this.go({ ...this.setup, ...changes }, { future: this.future });
  }

  /** How many moves are left after an undo: back to a person's last move, if a person plays. -1 if there is none. */
  get undoneLength() {
    const hasHuman = this.isHuman(0) || this.isHuman(1);
    return (this.view?.movers ?? []).findLastIndex((side) => !hasHuman || this.isHuman(side));
  }

  undo() {
    if (this.undoneLength < 0) return;
    const moves = this.moves.slice(0, this.undoneLength);
    this.go({ ...this.setup, moves }, { future: [...this.future, this.moves], isPaused: true });
  }

  redo() {
    const [moves, future] = [this.future.at(-1), this.future.slice(0, -1)];
    if (moves) this.go({ ...this.setup, moves }, { future, isPaused: future.length > 0 });
  }

  /** Calls off all work. */
  stop() {
    this.#play.stop();
    this.#drawing.stop();
    if (this.isDrawing) this.#overlay = { key: this.view?.key, ...this.overlay, caption: 'Stopped. What is not marked is unknown.' };
    Object.assign(this, { isPaused: true, isLoading: false, isDrawing: false, thinking: '' });
    this.changed();
  }

  /** @param {unknown} error */
  #fail(error) {
    Object.assign(this, { problem: inWords(error), isLoading: false, isPaused: true, thinking: '' });
    this.changed();
  }

  /** @param {AbortSignal} signal */
  async #reply(signal) {
    const { view, setup } = this;
    if (!view || !this.isComputersTurn || this.isPaused) return;
    this.thinking = `${view.players[view.mover]} is thinking`;
    try {
      if (!setup.players?.includes(HUMAN)) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      const request = { ...setup, against: setup.players?.[view.mover], think: setup.think ?? THINK_SECONDS };
      const { move, view: next, verdict } = await call('reply', request, signal, ({ progress }) => {
        if (progress) this.thinking = `${view.players[view.mover]} is thinking: ${progressInWords(progress)}`;
        this.changed();
      });
      await this.go({ ...setup, show: this.setup.show, moves: [...(setup.moves ?? []), move] }, { verdict, known: next });
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  /** Works out the overlay, and shows each part as it comes. @param {string} [show] */
  async draw(show = this.setup.show) {
    const [signal, before] = [this.#drawing.start(), this.setup.show];
    this.setup = { ...this.setup, show };
    if (!lasts(show) || show !== before) this.#overlay = {};
    const isWanted = lasts(show) || (this.view?.turn !== 'over' && (this.isPaused || !this.isComputersTurn));
    this.isDrawing = !!show && !!this.view?.overlays.includes(show) && isWanted;
    this.changed();
    if (!show || !this.isDrawing) return;
    /** @type {NonNullable<Overlay['values']>} */
    const values = [];
    let [key, note, frame] = [this.view?.key, '', 0];
    try {
      const { verdict, ...found } = await call(show, this.setup, signal, (news) => {
        if (news.value) [key, note] = [news.key, `${values.push(news.value)} of ${news.total} moves are valued. ${news.legend}`];
        if (!lasts(show)) this.#overlay = { key, values, caption: note || `Searching: ${news.progress ? progressInWords(news.progress) : ''}` };
        cancelAnimationFrame(frame);
        frame = requestAnimationFrame(() => this.changed());
      });
      this.#overlay = { ...found, values };
      this.verdict = verdict;
    } catch (error) {
      if (signal.aborted) return;
      this.#overlay = { key, values, caption: inWords(error) };
    }
    this.isDrawing = false;
    this.changed();
  }
}
