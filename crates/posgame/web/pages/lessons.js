// The list of lessons, and one step of one.

import { addressOf } from '../address.js';
import { button, html } from '../dom.js';
import { coinTable } from '../lessons/coins.js';
import { LESSONS } from '../lessons/lessons.js';
import { keepInAddress } from '../table/sitting.js';
import { Table } from '../table/table.js';

/** @import {Play} from '../lessons/lessons.js' */
/** @import {Setup} from '../types.js' */

/** Whether an address holds the game that a step's words are about. @param {Setup} setup @param {Play} step */
function isOfStep(setup, step) {
  const [own, free] = typeof step.setup === 'function' ? [step.setup(), { lead: [], other: [] }] : [step.setup, {}];
  const fixed = (/** @type {Setup} */ whole) => addressOf('', { ...whole, ...free, moves: [], show: '', slides: 0, paused: false });
  return fixed(setup) === fixed(own);
}

function contents() {
  const cards = LESSONS.map(({ name, title, summary, steps }, index) => html('a', { class: 'card', href: `#/lessons/${name}/1` },
    html('h3', {}, `${index + 1}. ${title}`), html('p', {}, summary), html('p', { class: 'muted' }, `${steps.length} steps`)));
  return [html('h1', {}, 'Lessons'), html('p', {}, 'Each takes a few minutes, and you play at every step.'), html('div', { class: 'cards' }, ...cards)];
}

/** A step that is played against the engine. @param {Play} step @param {string} page @param {Setup} setup @param {AbortSignal} leaving */
function board(step, page, setup, leaving) {
  const table = new Table(leaving);
  const [{ match }, { action, edit }] = [table, step];
  const ending = html('b', { role: 'status' });
  const tools = html('a', {}, 'Open this position with all tools');
  table.decorate = step.decorate;
  table.editor = edit && { pick: (name) => match.change(edit(match.setup, name)), advice: '' };
  keepInAddress(match, leaving, (shown) => addressOf(page, shown));
  match.onView(({ winner }) => {
    ending.textContent = (winner !== null && step.endings?.[winner]) || '';
    tools.href = addressOf('play', match.setup);
  });
  match.open(setup.game ? setup : typeof step.setup === 'function' ? step.setup() : step.setup);
  const act = action && button(action.label, () => table.change(action.change(match.setup)));
  const hints = step.hasHints && button('Show or hide the winning moves', () => {
    match.draw(match.setup.show ? '' : 'values');
    table.reveal();
  });
  return { element: table.element, words: [html('p', {}, ending), act, hints], footnote: html('p', { class: 'muted' }, tools) };
}

/** @type {import('../main.js').Page} */
export function lessons({ path: [, name, number = '1'], setup, leaving }) {
  if (!name) return contents();
  const lesson = LESSONS.find((known) => known.name === name);
  const [place, step] = [Number(number), lesson?.steps[Number(number) - 1]];
  if (!lesson || !step) throw new Error('There is no such lesson.');
  if ('setup' in step && setup.game && !isOfStep(setup, step)) {
    location.replace(addressOf('play', setup));
    return [];
  }
  const page = `lessons/${name}/${place}`;
  const { element, words, footnote } = 'setup' in step ? board(step, page, setup, leaving) : { element: coinTable(step.coins, page, setup), words: [], footnote: undefined };
  const isLast = place === lesson.steps.length;
  return [
    html('h1', {}, lesson.title),
    html('div', { class: 'columns text-first' },
      html('div', { class: 'panel prose' },
        html('p', { class: 'muted' }, `Step ${place} of ${lesson.steps.length}`), html('h2', {}, step.title),
        ...step.text.map((paragraph) => html('p', {}, paragraph)), ...words,
        html('div', { class: 'row' },
          place > 1 && html('a', { class: 'button', href: `#/lessons/${name}/${place - 1}` }, 'Back'),
          html('a', { class: 'button primary', href: isLast ? '#/lessons' : `#/lessons/${name}/${place + 1}` }, isLast ? 'All lessons' : 'Next')),
        footnote),
      element),
  ];
}
