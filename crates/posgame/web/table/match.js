// One game in progress: its position, what Undo leads to, and the computer's moves. It draws nothing.

import { Errand, call, inWords, progressInWords } from '../api.js';

/** @import {Overlay, Setup, Verdict, View} from '../types.js' */

/** Where play stood before something other than a move, and how many moves deep it stood after. @typedef {{from: Setup, depth: number}} Change */
/** @typedef {{verdict?: Verdict, isPaused?: boolean, known?: View, fitsPlayers?: boolean, arrived?: () => void}} Way */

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

/** Each keeps their seat in another game, but a strategy that it lacks gives way. @param {string[]} players @param {View} view */
function fitted(players, { strategies }) {
  return players.map((name, side) => (name === HUMAN || strategies[side].includes(name) ? name : strategies[side][0]));
}

/** A pairing or a tiling is for the position before the moves. @param {string} [show] */
const lasts = (show) => show === 'pairing' || show === 'tiling';

export class Match {
  #play = new Errand();
  #drawing = new Errand();
  /** @type {Change[]} */
  #changes = [];
  /** What was undone, the latest last. @type {{setup: Setup, change?: Change}[]} */
  future = [];
  /** Counts what a person has done, which is what the browser's Back steps through. */
  acts = 0;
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
  /** While stones are set up, the computer waits whatever else happens. */
  isSettingUp = false;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** Runs `render` whenever there is a new position. @param {(view: View) => void} render */
  onView(render) {
    /** @type {View | undefined} */
    let shown;
    this.onChange(() => {
      if (!this.view || this.view === shown) return;
      shown = this.view;
      render(shown);
    });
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

  /** How many of a record's moves come before those. */
  get recorded() {
    return this.setup.until ? Number(this.setup.until) : (this.view?.record?.length ?? 0);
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
   * @param {Setup} setup @param {Way} [way]
   */
  async #go({ paused = false, ...setup }, { verdict, isPaused = paused, known, fitsPlayers, arrived } = {}) {
    const signal = this.#play.start();
    [this.isLoading, this.thinking] = [true, ''];
    this.changed();
    try {
      /** @type {View} */
      const view = known ?? await call('view', setup, signal);
      const seats = setup.players?.length === 2 ? setup.players : usualPlayers(view);
      const players = fitsPlayers ? fitted(seats, view) : seats;
      Object.assign(this, { setup: { ...setup, players }, view, isPaused: isPaused || this.isSettingUp, problem: '', isLoading: false });
      this.verdict = verdict;
      arrived?.();
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
      return;
    }
    this.#reply(signal);
    this.draw();
  }

  /** Starts afresh, from an address. @param {Setup} setup */
  open(setup) {
    [this.#changes, this.future] = [[], []];
    return this.#go(setup);
  }

  /** The same for what a person does. @param {Setup} setup @param {Way} [way] */
  #act(setup, { arrived = () => (this.future = []), ...way } = {}) {
    return this.#go(setup, { ...way, arrived: () => {
      this.acts++;
      arrived();
    } });
  }

  /** Makes a person's move, unless it is not their turn. @param {string} move */
  async play(move) {
    if (!this.isLoading && !this.isComputersTurn && !this.isSettingUp) return this.#act({ ...this.setup, moves: [...this.moves, move] });
    const cause = this.isSettingUp ? 'a position is being set up' : this.isLoading ? 'the last move was still being made' : "it is the computer's turn";
    this.problem = `${move} was not played: ${cause}.`;
    this.changed();
  }

  /** Goes to another position of this game, where the computer waits. @param {Setup} place */
  visit(place) {
    return this.#act({ ...this.setup, ...place }, { isPaused: true });
  }

  /** Changes the game or its start, in a way that Undo takes back. @param {Setup} setup @param {Way} [way] */
  change(setup, way) {
    const from = this.setup;
    return this.#act(setup, { ...way, arrived: () => {
      this.#changes.push({ from, depth: this.recorded + this.moves.length });
      this.future = [];
    } });
  }

  /** Changes how the same position is played. @param {Setup} changes @param {boolean} [isPaused] */
  adjust(changes, isPaused = false) {
    return this.#go({ ...this.setup, ...changes }, { isPaused });
  }

  /** Back to a person's last move, if a person plays, or else before the last change. @returns {{setup: Setup, change?: Change} | undefined} */
  get undone() {
    const { setup, recorded } = this;
    const hasHuman = this.isHuman(0) || this.isHuman(1);
    const length = (this.view?.movers ?? []).findLastIndex((side) => !hasHuman || this.isHuman(side));
    const change = this.#changes.at(-1);
    if (change && recorded + length < change.depth) return { setup: change.from, change };
    if (length >= 0) return { setup: { ...setup, moves: this.moves.slice(0, length) } };
    return recorded > 0 ? { setup: { ...setup, until: String(recorded - 1), moves: [] } } : undefined;
  }

  undo() {
    const { setup, undone } = this;
    if (!undone) return;
    this.#act({ ...undone.setup, hints: setup.hints }, { isPaused: true, arrived: () => {
      this.future.push({ setup, change: undone.change && this.#changes.pop() });
    } });
  }

  redo() {
    const next = this.future.at(-1);
    if (!next) return;
    const { until, moves } = next.setup;
    const setup = next.change ? { ...next.setup, hints: this.setup.hints } : { ...this.setup, until, moves };
    this.#act(setup, { isPaused: this.future.length > 1, arrived: () => {
      this.future.pop();
      if (next.change) this.#changes.push(next.change);
    } });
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
      const { move, view: next, verdict } = await call('reply', request, signal, (news) => {
        if (news.progress) this.thinking = `${view.players[view.mover]} is thinking: ${progressInWords(news)}`;
        this.changed();
      });
      // A move that was typed out of turn must not seem to have been made.
      const { problem } = this;
      await this.#go({ ...this.setup, moves: [...this.moves, move] }, { verdict, known: next, arrived: () => (this.problem = problem) });
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  /** Works out the overlay, and shows each part as it comes. @param {string} [show] */
  async draw(show = this.setup.show) {
    const [signal, before] = [this.#drawing.start(), this.setup.show];
    this.setup = { ...this.setup, show };
    if (!lasts(show) || show !== before) this.#overlay = {};
    const isWanted = lasts(show) || show === 'potential' || (this.view?.turn !== 'over' && (this.isPaused || !this.isComputersTurn));
    this.isDrawing = !!show && !!this.view?.overlays.includes(show) && isWanted;
    this.changed();
    if (!show || !this.isDrawing) return;
    /** @type {NonNullable<Overlay['values']>} */
    const values = [];
    let [key, note, frame] = [this.view?.key, '', 0];
    try {
      const { verdict, ...found } = await call(show, this.setup, signal, (news) => {
        if (news.value) [key, note] = [news.key, `${values.push(news.value)} of ${news.total} moves are valued. ${news.legend}`];
        const { pairs, period } = this.overlay;
        if (!pairs && !period) this.#overlay = { key, values, caption: note || `Searching: ${progressInWords(news)}` };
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
