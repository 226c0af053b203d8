// A game, with all its tools.

import { addressOf, fitsInAddress } from '../address.js';
import { fill, html } from '../dom.js';
import { onView, overlaysPanel, playersPanel } from '../panels/players.js';
import { positionPanel, rulesPanel } from '../panels/setup.js';
import { solvePanel } from '../panels/solve.js';
import { Table } from '../table/table.js';
import { titleOf } from './catalogue.js';

/** @type {import('../main.js').Page} */
export function play({ setup, leaving }) {
  const table = new Table(leaving);
  const { match } = table;
  const [heading, notes] = [html('h1', {}, setup.game ?? setup.file ?? 'A game'), html('div')];
  const tools = html('aside', { hidden: true, 'aria-label': 'Tools' },
    playersPanel(match), overlaysPanel(match), solvePanel(table, leaving), rulesPanel(match), positionPanel(table));
  let shown = match.setup;
  match.onChange(() => {
    if (match.setup !== shown && !leaving.aborted) history.replaceState(null, '', addressOf('play', match.setup));
    shown = match.setup;
  });
  onView(match, ({ name, certificate }) => {
    const title = titleOf(match.setup);
    tools.hidden = false;
    fill(heading, title ? [`${title} `, html('code', { class: 'muted' }, name)] : [name ?? match.setup.file]);
    document.title = `${title ?? name ?? match.setup.file} - posgame`;
    fill(notes, [
      certificate && html('p', { class: 'certified' }, html('span', { class: 'basis proved' }, 'Verified'), certificate.statement),
      !fitsInAddress(match.setup) && html('p', { class: 'warning' }, 'This file is too large for a link, so the address works only in this tab.'),
    ]);
  });
  match.go(setup);
  return [heading, notes, html('div', { class: 'columns' }, table.element, tools)];
}
