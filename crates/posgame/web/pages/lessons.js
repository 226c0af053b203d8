// The list of lessons, and one step of one.

import { addressOf } from '../address.js';
import { button, html } from '../dom.js';
import { LESSONS } from '../lessons/lessons.js';
import { onView } from '../panels/players.js';
import { Table } from '../table/table.js';

/** @import {Step} from '../lessons/lessons.js' */
/** @import {Setup} from '../types.js' */

/** Whether an address holds the game that a step's words are about. @param {Setup} setup @param {Step} step */
function isOfStep(setup, step) {
  const [own, free] = typeof step.setup === 'function' ? [step.setup(), { lead: [], other: [] }] : [step.setup, {}];
  const fixed = (/** @type {Setup} */ whole) => addressOf('', { ...whole, ...free, moves: [], show: '', slides: 0 });
  return fixed(setup) === fixed(own);
}

function contents() {
  const cards = LESSONS.map(({ name, title, summary, steps }, index) => html('a', { class: 'card', href: `#/lessons/${name}/1` },
    html('h3', {}, `${index + 1}. ${title}`), html('p', {}, summary), html('p', { class: 'muted' }, `${steps.length} steps`)));
  return [html('h1', {}, 'Lessons'), html('p', {}, 'Each takes a few minutes, and you play at every step.'), html('div', { class: 'cards' }, ...cards)];
}

/** @type {import('../main.js').Page} */
export function lessons({ path: [, name, number = '1'], setup, leaving }) {
  if (!name) return contents();
  const lesson = LESSONS.find((known) => known.name === name);
  const [place, step] = [Number(number), lesson?.steps[Number(number) - 1]];
  if (!lesson || !step) throw new Error('There is no such lesson.');
  if (setup.game && !isOfStep(setup, step)) {
    location.replace(addressOf('play', setup));
    return [];
  }

  const table = new Table(leaving);
  const [{ match }, { action }] = [table, step];
  const ending = html('b', { role: 'status' });
  const tools = html('a', {}, 'Open this position with all tools');
  table.decorate = step.decorate;
  onView(match, ({ winner }) => {
    ending.textContent = (winner !== null && step.endings?.[winner]) || '';
    tools.href = addressOf('play', match.setup);
    if (!leaving.aborted) history.replaceState(null, '', addressOf(`lessons/${name}/${place}`, match.setup));
  });
  match.go(setup.game ? setup : typeof step.setup === 'function' ? step.setup() : step.setup);
  const isLast = place === lesson.steps.length;
  return [
    html('h1', {}, lesson.title),
    html('div', { class: 'columns text-first' },
      html('div', { class: 'panel prose' },
        html('p', { class: 'muted' }, `Step ${place} of ${lesson.steps.length}`), html('h2', {}, step.title),
        ...step.text.map((paragraph) => html('p', {}, paragraph)), html('p', {}, ending),
        action && button(action.label, () => match.go(action.change(match.setup))),
        html('div', { class: 'row' },
          place > 1 && html('a', { class: 'button', href: `#/lessons/${name}/${place - 1}` }, 'Back'),
          html('a', { class: 'button primary', href: isLast ? '#/lessons' : `#/lessons/${name}/${place + 1}` }, isLast ? 'All lessons' : 'Next')),
        html('p', { class: 'muted' }, tools)),
      table.element),
  ];
}
