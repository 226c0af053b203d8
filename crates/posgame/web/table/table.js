// A match on the page: the rules, who is to move, the verdict, the board and its buttons.

import { BoardControls } from '../board/controls.js';
import { swatch } from '../board/pieces.js';
import { button, fill, html } from '../dom.js';
import { Match } from './match.js';
import { advice, clicks, passLabel } from './moves.js';

/** @import {Overlay, Verdict, View} from '../types.js' */

const BASES = { proved: 'Proved', guess: 'Guess', strategy: 'Strategy', unknown: 'Unknown' };

/** Changes a live region only if it has news. @param {Element} element @param {string} text */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Not `disabled`, which would take the keyboard's focus away. @param {Element} element @param {boolean} isEnabled */
function enable(element, isEnabled) {
  element.setAttribute('aria-disabled', String(!isEnabled));
}

export class Table {
  match = new Match();
  /** Gets the clicks in place of the match, while a position is set up. @type {((name: string) => void) | undefined} */
  editor;
  /** Adds to what is drawn. @type {((view: View) => Overlay) | undefined} */
  decorate;
  /** Changes a position's look or words before it is shown. @type {((view: View) => void) | undefined} */
  dress;
  board = new BoardControls((name) => this.#pick(name));
  /** @type {string | undefined} */
  #selected;
  /** @type {View | undefined} */
  #shown;
  /** @type {Verdict | undefined | null} */
  #verdictShown = null;
  #rules = html('p', { class: 'rules' });
  #question = html('p', { class: 'question' });
  #warnings = html('div');
  #state = html('span', { class: 'state', role: 'status' });
  #announced = html('span', { class: 'spoken', 'aria-live': 'polite' });
  #legend = html('span', { class: 'legend' });
  #verdict = html('p', { class: 'verdict', 'aria-live': 'polite' });
  #problem = html('p', { class: 'problem', role: 'alert' });
  #caption = html('p', { class: 'muted caption' });
  #thinking = html('span', { class: 'muted' });
  #undo = button('Undo', () => this.match.undo());
  #redo = button('Redo', () => this.match.redo());
  #restart = button('Restart', () => this.match.go({ ...this.match.setup, moves: [] }, { future: [this.match.moves] }));
  #pass = button('', () => this.match.play(this.match.view?.pass ?? ''), { class: 'primary' });
  #stop = button('Stop', () => this.match.stop());
  #resume = button('Let the computer move', () => this.match.adjust({}), { class: 'primary' });
  // Whatever changes its height comes last, so that nothing moves under the pointer.
  #body = html('div', { hidden: true },
    html('div', { class: 'status' }, this.#announced, this.#state, this.#legend), this.board.element,
    html('div', { class: 'row' }, this.#undo, this.#redo, this.#restart, this.#pass, this.#resume, this.#stop, this.#thinking, this.board.zoom),
    this.#verdict, this.#caption);
  element = html('section', { class: 'table', 'aria-label': 'The game' }, this.#rules, this.#question, this.#warnings, this.#problem, this.#body);

  /** @param {AbortSignal} leaving the end of the page */
  constructor(leaving) {
    this.match.onChange(() => this.#render());
    leaving.addEventListener('abort', () => this.match.stop());
  }

  get #takesClicks() {
    return !this.match.isLoading && (!!this.editor || !this.match.isComputersTurn);
  }

  /** @param {string} name */
  #pick(name) {
    if (!this.match.view || !this.#takesClicks) return;
    if (this.editor) return this.editor(name);
    const click = clicks(this.match.view, this.#selected)(name);
    if (!click) return;
    this.#selected = click.select;
    if (click.move === undefined) this.#render();
    else this.match.play(click.move);
  }

  #render() {
    const { match } = this;
    const { view } = match;
    this.element.setAttribute('aria-busy', String(match.isLoading || !!match.thinking));
    say(this.#problem, match.problem);
    if (!view || match.isLoading) return;
    if (view !== this.#shown) this.#introduce(view);
    const click = clicks(view, this.#selected);
    const isPlayable = (/** @type {string} */ name) => this.#takesClicks && (!!this.editor || !!click(name));
    this.board.show({ view, overlay: { ...match.overlay, ...this.decorate?.(view) }, places: match.setup.places, selected: this.#selected, isPlayable });

    say(this.#state, `${view.state} ${match.isComputersTurn ? '' : advice(view, this.#selected)}`.trim());
    say(this.#announced, match.moves.length ? `Last move: ${match.moves.at(-1)}.` : '');
    say(this.#caption, match.overlay.caption ?? '');
    say(this.#thinking, match.thinking);
    say(this.#pass, passLabel(view));
    if (match.verdict !== this.#verdictShown) {
      const { basis, text } = match.verdict ?? { basis: 'unknown', text: 'The computer has given no verdict on this position.' };
      fill(this.#verdict, [html('span', { class: `basis ${basis}` }, match.verdict ? BASES[basis] : 'No verdict'), text]);
      this.#verdictShown = match.verdict;
    }
    enable(this.#undo, match.undoneLength >= 0);
    enable(this.#redo, match.future.length > 0);
    this.#pass.hidden = !view.pass || match.isComputersTurn;
    this.#stop.hidden = !match.thinking && !match.isDrawing;
    this.#resume.hidden = !match.isComputersTurn || !match.isPaused || !!this.editor;
  }

  /** @param {View} view */
  #introduce(view) {
    [this.#shown, this.#selected, this.#body.hidden] = [view, undefined, false];
    this.dress?.(view);
    fill(this.#rules, [html('b', {}, `${view.heading}. `), view.rulesText, ' ', html('span', { class: 'muted' }, view.about)]);
    fill(this.#question, view.question ? [html('b', {}, 'Question. '), view.question] : []);
    fill(this.#warnings, view.warnings.map((warning) => html('p', { class: 'warning' }, warning)));
    const who = (/** @type {number} */ side) => (view.stoneNames[side] === view.players[side] ? '' : `${view.stoneNames[side]}; `);
    fill(this.#legend, [0, 1].map((side) => html('span', {}, swatch(view, side),
      `${who(side)}${view.players[side]} (${this.match.isHuman(side) ? 'you' : 'computer'})`)));
  }
}
