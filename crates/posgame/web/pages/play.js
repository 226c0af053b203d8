// A game, with all its tools.

import { addressOf, fitsInAddress } from '../address.js';
import { field, fill, html } from '../dom.js';
import { addressOfDrawing, drawingOf } from '../drawing.js';
import { movesPanel } from '../panels/moves.js';
import { overlaysPanel, playersPanel } from '../panels/players.js';
import { positionPanel, rulesPanel } from '../panels/setup.js';
import { solvePanel } from '../panels/solve.js';
import { Offers } from '../table/offers.js';
import { keepInAddress } from '../table/sitting.js';
import { Table } from '../table/table.js';
import { titleOf } from './catalogue.js';

/** @import {Match} from '../table/match.js' */

/** For a file with several. @param {Match} match */
function graphChooser(match) {
  const choose = () => {
    const { game, file, data, rules, bias, opening, tokens, monotone, seed, players, show, think } = match.setup;
    const graph = number.valueAsNumber;
    if (number.reportValidity()) match.change({ game, file, data, graph, rules, bias, opening, tokens, monotone, seed, players, show, think }, { fitsPlayers: true });
  };
  const number = html('input', { type: 'number', min: 1, required: true, onchange: choose });
  const element = field('', number, 'chooser');
  element.hidden = true;
  match.onView(({ graphs = 0 }) => {
    [element.hidden, number.max] = [graphs < 2, String(graphs)];
    // The computer may move while a number is being typed.
    const graph = String(match.setup.graph || 1);
    if (graph !== number.defaultValue) number.value = number.defaultValue = graph;
    element.children[0].textContent = `The file has ${graphs} graphs. Play on number`;
  });
  return element;
}

/** @type {import('../main.js').Page} */
export async function play({ setup, leaving }) {
  const table = new Table(leaving);
  const { match } = table;
  const sitting = keepInAddress(match, leaving, (shown) => addressOf('play', shown));
  const [offers, moves] = [new Offers(match, leaving), await movesPanel(match, sitting)];
  leaving.throwIfAborted();
  const [heading, notes] = [html('h1', {}, setup.game ?? setup.file ?? 'A game'), html('div')];
  const tools = html('aside', { hidden: true, 'aria-label': 'Tools' },
    playersPanel(table, offers), overlaysPanel(table, offers), solvePanel(table, leaving), rulesPanel(table), positionPanel(table));
  match.onView((view) => {
    const [{ name, certificate }, title] = [view, titleOf(match.setup)];
    const drawing = match.setup.places?.length ? drawingOf(view, match.setup.places) : undefined;
    tools.hidden = false;
    fill(heading, title ? [`${title} `, html('code', { class: 'muted' }, name)] : [name ?? match.setup.file]);
    document.title = `${title ?? name ?? match.setup.file} - posgame`;
    fill(notes, [
      certificate && html('p', { class: 'certified' }, html('span', { class: 'basis proved' }, 'Verified'), certificate.statement),
      !fitsInAddress(match.setup) && html('p', { class: 'warning' }, 'This file is too large for a link, so the address works only in this browser.'),
      drawing && html('p', {}, html('a', { href: addressOfDrawing(drawing) }, 'Edit the drawing')),
    ]);
  });
  const chooser = graphChooser(match);
  match.open(setup);
  return [heading, notes, chooser, html('div', { class: 'columns' }, html('div', {}, table.element, moves), tools)];
}
