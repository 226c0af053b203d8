// The move list, with its variations and the other games of a sitting.

import { readAddress } from '../address.js';
import { button, enable, fill, html, panel } from '../dom.js';
import { keep, kept } from '../store.js';
import { begins, lineOf, note, placeOf, treeOf } from '../table/variations.js';

/** @import {Child} from '../dom.js' */
/** @import {Match} from '../table/match.js' */
/** @import {Game, Line, Tree} from '../table/variations.js' */

/** @param {Match} match @param {string} sitting */
export async function movesPanel(match, sitting) {
  /** @type {Game[]} */
  const games = (await kept(`variations ${sitting}`)) ?? [];
  /** @type {Game} */
  let game;
  /** @type {Line} */
  let here = [];
  const visit = (/** @type {Line} */ line) => line.length === here.length && begins(line, here) || match.visit(placeOf(game, line));
  /** @type {[string, string, () => number][]} */
  const depths = [['⇤', 'To the start', () => 0], ['←', 'One move back', () => Math.max(here.length - 1, 0)],
    ['→', 'One move on', () => Math.min(here.length + 1, game.latest.length)], ['⇥', 'To the end', () => game.latest.length]];
  const steps = depths.map(([sign, name, depth]) => button(sign, () => visit(game.latest.slice(0, depth())), { 'aria-label': name, title: name }));
  const [list, others] = [html('div', { class: 'variations' }), html('ul', { 'aria-label': 'Other games at this table' })];

  /** The first branch goes on, and the others stand in brackets after its move. @param {Tree} tree @param {Line} before */
  const written = (tree, before) => {
    /** @type {Child[]} */
    const parts = [];
    const line = [...before];
    for (let branches = [...tree]; branches.length; branches = [...branches[0][1]]) {
      const [[step], ...rest] = branches;
      const aside = rest.map((branch) => html('span', { class: 'aside' }, ...written(new Map([branch]), line)));
      const depth = line.push(step);
      const isHere = depth === here.length && begins(line, here);
      const name = typeof step === 'number' ? game.record[step - 1] : step;
      const attributes = { type: 'button', 'aria-current': isHere && 'step', onclick: () => visit(line.slice(0, depth)) };
      parts.push(html('button', attributes, html('small', {}, `${depth}.`), ` ${name}`), ...aside);
    }
    return parts;
  };

  /** @param {Game} other */
  const resume = async (other) => {
    const { setup } = await readAddress(other.start);
    const { players, show, think } = match.setup;
    match.change({ ...setup, ...placeOf(other, other.latest), players, show, think }, { isPaused: true, fitsPlayers: true });
  };

  const element = panel('Moves', true, html('div', { class: 'row' }, ...steps), list, others);
  element.hidden = true;
  match.onView((view) => {
    const hadFocus = list.contains(document.activeElement) || others.contains(document.activeElement);
    [game, here] = [note(games, match.setup, view), lineOf(match.setup, view.record ?? [])];
    // Each click that sets up a stone starts a game. Those with no move of their own are left to Undo.
    const played = games.filter(({ lines, record }, at) => lines.flat().length > (at === 0 ? 0 : record.length));
    keep(`variations ${sitting}`, played);
    fill(list, written(treeOf(game), []));
    fill(others, played.filter((other) => other !== game).map((other) => html('li', {}, button(`${other.title}; move ${other.latest.length}`, () => resume(other)))));
    steps.forEach((step, at) => enable(step, depths[at][2]() !== here.length));
    element.hidden = !list.firstChild && !others.firstChild;
    const current = list.querySelector('[aria-current]');
    if (current instanceof HTMLElement) list.scrollTop = current.offsetTop - list.clientHeight / 2;
    if (hadFocus) (current instanceof HTMLElement ? current : steps[0]).focus({ preventScroll: true });
  });
  return element;
}
