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
  overlay = {};
  /** @type {Verdict | undefined} */
  verdict;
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
      Object.assign(this, { setup: { ...setup, players }, view, verdict, future, isPaused, problem: '', isLoading: false });
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
      return;
    }
    this.#reply(signal);
    this.draw();
  }

  /** @param {string} move @param {Verdict} [verdict] @param {View} [known] the position after it */
  play(move, verdict, known) {
    return this.go({ ...this.setup, moves: [...this.moves, move] }, { verdict, known });
  }

  /** Changes how the same position is played. @param {Setup} changes */
  adjust(changes) {
    return this.go({ ...this.setup, ...changes }, { verdict: this.verdict, future: this.future });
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
    if (this.isDrawing) this.overlay = { ...this.overlay, caption: 'Stopped. What is not marked is unknown.' };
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
      const { move, view: next, ...verdict } = await call('reply', request, signal, ({ progress }) => {
        if (progress) this.thinking = `${view.players[view.mover]} is thinking: ${progressInWords(progress)}`;
        this.changed();
      });
      await this.play(move, verdict, next);
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  /** Works out the overlay, and shows each part as it comes. @param {string} [show] */
  async draw(show = this.setup.show) {
    const [signal, before] = [this.#drawing.start(), this.setup.show];
    this.setup = { ...this.setup, show };
    // A pairing or a tiling is the same after every move, so the old one can stay until the new one has come.
    const lasts = show === 'pairing' || show === 'tiling';
    if (!lasts || show !== before) this.overlay = {};
    const isWanted = lasts || (this.view?.turn !== 'over' && (this.isPaused || !this.isComputersTurn));
    this.isDrawing = !!show && !!this.view?.overlays.includes(show) && isWanted;
    this.changed();
    if (!show || !this.isDrawing) return;
    /** @type {NonNullable<Overlay['values']>} */
    const values = [];
    const key = () => `For ${this.view?.players[this.view.mover]}: W wins, D draws, L loses, and a number is a chance in per cent. Each is proved.`;
    let [count, frame] = ['', 0];
    try {
      const found = await call(show, this.setup, signal, ({ value, total, progress }) => {
        if (value) count = `${values.push(value)} of ${total} moves are valued. `;
        if (!lasts) this.overlay = { values, caption: `${count}${values.length ? key() : `Searching: ${progress ? progressInWords(progress) : ''}`}` };
        cancelAnimationFrame(frame);
        frame = requestAnimationFrame(() => this.changed());
      });
      this.overlay = show === 'values' ? { values, caption: key() } : found;
      const [best] = values.toSorted((one, other) => other.worth - one.worth);
      if (best) this.verdict = { basis: 'proved', text: `${best.text} with best play.` };
    } catch (error) {
      if (signal.aborted) return;
      this.overlay = { values, caption: inWords(error) };
    }
    this.isDrawing = false;
    this.changed();
  }
}
