// Who plays each side, the moves so far, and the overlays.

import { button, field, fill, form, html, panel, setOptions, textBox } from '../dom.js';
import { HUMAN, THINK_SECONDS } from '../table/match.js';

/** @import {Match} from '../table/match.js' */

const PLAYERS = new Map([
  [HUMAN, 'A person'],
  ['perfect', 'The solver'],
  ['certificate', 'The certificate'],
  ['potential', 'The potential'],
  ['pairing', 'A pairing'],
  ['tiling', 'A tiling'],
  ['shortest-path', 'Shortest way out'],
  ['random', 'Random moves'],
]);

const OVERLAYS = [['', 'Nothing'], ['values', 'Move values'], ['potential', 'Potential'], ['pairing', 'Pairing'], ['tiling', 'Tiling'], ['zone', 'Proof zone']];

/** Runs `render` whenever the match has a new position. @param {Match} match @param {(view: NonNullable<Match['view']>) => void} render */
export function onView(match, render) {
  /** @type {Match['view']} */
  let shown;
  match.onChange(() => {
    if (!match.view || match.view === shown) return;
    shown = match.view;
    render(shown);
  });
}

/** @param {Match} match */
export function playersPanel(match) {
  /** @type {HTMLSelectElement[]} */
  const seats = [0, 1].map(() => html('select', { onchange: () => match.adjust({ players: seats.map((seat) => seat.value) }) }));
  const fields = seats.map((seat) => field('', seat));
  /** @type {HTMLSelectElement} */
  const think = html('select', { onchange: () => match.adjust({ think: Number(think.value) }) });
  const typed = textBox({ 'aria-label': 'A move', placeholder: 'Type a move' });
  const record = html('p', { class: 'muted record' });
  const play = async () => {
    await match.play(typed.value.trim());
    if (!match.problem) typed.value = '';
  };
  onView(match, (view) => {
    seats.forEach((seat, side) => {
      const chosen = match.setup.players?.[side] ?? HUMAN;
      setOptions(seat, [...new Set([HUMAN, ...view.strategies[side], chosen])].map((name) => [name, PLAYERS.get(name) ?? name]), chosen);
      fields[side].children[0].textContent = view.players[side];
    });
    const seconds = match.setup.think ?? THINK_SECONDS;
    setOptions(think, [...new Set([0.5, 2, 10, 60, seconds])].map((time) => [String(time), `${time} s`]), String(seconds));
    record.textContent = match.moves.length ? `Moves: ${match.moves.join(' ')}` : '';
  });
  return panel('Players', true,
    html('div', { class: 'fields' }, ...fields, field('Time to think', think)),
    form({ class: 'row' }, play, typed, html('button', {}, 'Play it')), record);
}

/** @param {Match} match */
export function overlaysPanel(match) {
  const buttons = OVERLAYS.map(([name, label]) => button(label, () => match.draw(name), { value: name }));
  const row = html('div', { class: 'row' });
  const element = panel('Show on the board', true, row);
  fill(row, buttons);
  match.onChange(() => {
    element.hidden = !match.view?.overlays.length;
    for (const choice of buttons) {
      choice.hidden = !!choice.value && !match.view?.overlays.includes(choice.value);
      choice.setAttribute('aria-pressed', String(choice.value === (match.setup.show ?? '')));
    }
  });
  return element;
}
