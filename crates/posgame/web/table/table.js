// A match on the page: the rules, who is to move, the verdict, the board and its buttons.

import { BoardControls } from '../board/controls.js';
import { button, enable, fill, html, reveal, say } from '../dom.js';
import { legend } from './legend.js';
import { Match } from './match.js';
import { advice, clicks, passLabel } from './moves.js';

/** @import {Overlay, Setup, View} from '../types.js' */
/** @import {Way} from './match.js' */

const BASES = { proved: 'Proved', guess: 'Guess', strategy: 'Strategy', unknown: 'Unknown' };

export class Table {
  match = new Match();
  /** Gets the clicks in place of the match, while a position is set up. @type {{pick: (name: string) => void, advice: string} | undefined} */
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
  #verdictShown = '';
  #rules = html('p', { class: 'rules' });
  #question = html('p', { class: 'question' });
  #warnings = html('div');
  #state = html('span', { class: 'state', role: 'status' });
  #announced = html('span', { class: 'spoken', 'aria-live': 'polite' });
  #legend = html('span', { class: 'legend' });
  #verdict = html('p', { class: 'verdict', 'aria-live': 'polite' });
  #problem = html('p', { class: 'problem', role: 'alert' });
  #notice = html('div', { hidden: true }, this.#problem, button('×', () => this.#dismiss(), { 'aria-label': 'Close the message' }));
  #caption = html('p', { class: 'muted caption' });
  #thinking = html('span', { class: 'muted' });
  #undo = button('Undo', () => this.match.undo());
  #redo = button('Redo', () => this.match.redo());
  #restart = button('Restart', () => this.match.moves.length && this.match.change({ ...this.match.setup, moves: [] }));
  #pass = button('', () => this.match.play(this.match.view?.pass ?? ''), { class: 'primary' });
  #stop = button('Stop', () => this.match.stop());
  #resume = button('Let the computer move', () => this.match.adjust({}), { class: 'primary' });
  // Whatever changes its height comes last, so that nothing moves under the pointer.
  #body = html('div', { hidden: true },
    html('div', { class: 'status' }, this.#announced, this.#state, this.#legend), this.board.element,
    html('div', { class: 'row' }, this.#undo, this.#redo, this.#restart, this.#pass, this.#resume, this.#stop, this.#thinking, this.board.zoom),
    this.#verdict, this.#caption);
  element = html('section', { class: 'table', 'aria-label': 'The game' }, this.#rules, this.#question, this.#warnings, this.#notice, this.#body);

  /** @param {AbortSignal} leaving the end of the page */
  constructor(leaving) {
    this.match.onChange(() => this.#render());
    leaving.addEventListener('abort', () => this.match.stop());
  }

  /** Brings the board onto the screen, from a panel that may lie far below it. */
  reveal() {
    reveal(this.#body);
  }

  /** The match's change, made from such a panel. @param {Setup} setup @param {Way} [way] */
  async change(setup, way) {
    await this.match.change(setup, way);
    if (!this.match.problem) this.reveal();
  }

  #dismiss() {
    this.match.problem = '';
    this.#render();
    this.#focusBoard();
  }

  #focusBoard() {
    (this.match.view?.board ? this.board.picture.element : this.#undo).focus({ preventScroll: true });
  }

  get #takesClicks() {
    return !this.match.isLoading && (!!this.editor || !this.match.isComputersTurn);
  }

  /** @param {string} name */
  #pick(name) {
    if (!this.match.view || !this.#takesClicks) return;
    if (this.editor) return this.editor.pick(name);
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
    this.#notice.hidden = !match.problem;
    // Beside a game it floats, so that it is seen from whichever panel has caused it.
    this.#notice.className = view ? 'notice floats' : 'notice';
    say(this.#problem, match.problem);
    if (!view || match.isLoading) return;
    if (view !== this.#shown) this.#introduce(view);
    const click = clicks(view, this.#selected);
    const isPlayable = (/** @type {string} */ name) => this.#takesClicks && (!!this.editor || !!click(name));
    this.board.show({ view, overlay: { ...match.overlay, ...this.decorate?.(view) }, places: match.setup.places, selected: this.#selected, isPlayable });

    say(this.#state, `${view.state} ${this.editor?.advice ?? (match.isComputersTurn ? '' : advice(view, this.#selected))}`.trim());
    say(this.#announced, match.moves.length ? `Last move: ${match.moves.at(-1)}.` : '');
    say(this.#caption, match.overlay.caption ?? '');
    say(this.#thinking, match.thinking);
    say(this.#pass, passLabel(view));
    this.#showVerdict(view);
    enable(this.#undo, !!match.undone);
    enable(this.#redo, match.future.length > 0);
    enable(this.#restart, match.moves.length > 0);
    const focused = [this.#pass, this.#stop, this.#resume].find((one) => one === document.activeElement);
    this.#pass.hidden = !view.pass || match.isComputersTurn || !!this.editor;
    this.#stop.hidden = !match.thinking && !match.isDrawing;
    this.#resume.hidden = !match.isComputersTurn || !match.isPaused || !!this.editor;
    if (focused?.hidden) {
      const heir = [this.#resume, this.#stop].find((one) => !one.hidden);
      if (heir) heir.focus({ preventScroll: true });
      else this.#focusBoard();
    }
  }

  /** @param {View} view */
  #showVerdict({ turn, state }) {
    const { verdict } = this.match;
    const [basis, badge, text] = turn === 'over' ? ['proved', 'Result', state]
      : verdict ? [verdict.basis, BASES[verdict.basis], verdict.text] : ['unknown', 'No verdict', 'The computer has given no verdict on this position.'];
    if (badge + text !== this.#verdictShown) fill(this.#verdict, [html('span', { class: `basis ${basis}` }, badge), text]);
    this.#verdictShown = badge + text;
  }

  /** @param {View} view */
  #introduce(view) {
    [this.#shown, this.#selected, this.#body.hidden] = [view, undefined, false];
    this.dress?.(view);
    fill(this.#rules, [html('b', {}, `${view.heading}. `), view.rulesText, ' ', html('span', { class: 'muted' }, view.about)]);
    fill(this.#question, view.question ? [html('b', {}, 'Question. '), view.question] : []);
    fill(this.#warnings, view.warnings.map((warning) => html('p', { class: 'warning' }, warning)));
    fill(this.#legend, legend(view, (side) => this.match.isHuman(side)));
  }
}
