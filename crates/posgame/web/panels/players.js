// Who plays each side, typed moves, and the overlays.

import { button, enable, field, form, html, panel, say, setOptions, textBox } from '../dom.js';
import { HUMAN, THINK_SECONDS } from '../table/match.js';

/** @import {Offers} from '../table/offers.js' */
/** @import {Table} from '../table/table.js' */

/** Each player's label, and how it plays: alike on both sides, or as the keeper and as the runner. */
const PLAYERS = new Map([
  [HUMAN, ['A person', '']],
  ['perfect', ['The solver', 'plays a best move if it finds one in time, and otherwise guesses']],
  ['certificate', ['The certificate', 'plays the moves of the proof, with no search']],
  ['potential', ['The potential', 'takes the vertex that weighs most, and never looks ahead']],
  ['pairing', ['A pairing', 'answers each move with its partner']],
  ['tiling', ['A tiling', 'answers each move within its tile']],
  ['shortest-path', ['Shortest way out', 'runs for the nearest way out']],
  ['random', ['Random moves', 'moves at random']],
  ['greedy', ['Greedy', 'blocks the cell that is furthest ahead of the runner', 'runs as far from the centre as it can']],
  ['wall', ['Walls', "builds walls across the runner's way", 'follows the blocks']],
  ['trap', ['Traps', 'builds a cup ahead of the runner, and closes it behind', 'feints at corners']],
]);

const OVERLAYS = [['', 'Nothing'], ['values', 'Move values'], ['potential', 'Potential'], ['pairing', 'Pairing'], ['tiling', 'Tiling'], ['zone', 'Proof zone']];

/** @param {Table} table @param {Offers} offers */
export function playersPanel(table, offers) {
  const { match } = table;
  /** @type {HTMLSelectElement[]} */
  const seats = [0, 1].map(() => html('select', { onchange: () => match.adjust({ players: seats.map((seat) => seat.value) }) }));
  const fields = seats.map((seat) => field('', seat));
  /** @type {HTMLSelectElement} */
  const think = html('select', { onchange: () => match.adjust({ think: Number(think.value) }, match.isPaused) });
  const typed = textBox({ 'aria-label': 'A move', placeholder: 'Type a move' });
  const habits = html('p', { class: 'muted habits' });
  const play = async () => {
    const [text, { acts }] = [typed.value, match];
    typed.value = '';
    await match.play(text.trim());
    if (match.acts !== acts) table.reveal();
    else typed.value ||= text;
  };
  let shown = '';
  match.onChange(() => {
    const { view, setup } = match;
    if (!view) return;
    const [chosen, seconds] = [setup.players ?? [], setup.think ?? THINK_SECONDS];
    const works = (/** @type {string} */ name) => offers.of(name)?.plays ?? !(offers.isJudging && view.overlays.includes(name));
    const names = view.strategies.map((own, side) => [...new Set([HUMAN, ...own.filter(works), chosen[side]])]);
    // A list that is open must not be rebuilt under the pointer for nothing.
    const state = JSON.stringify([names, chosen, seconds, view.players]);
    if (state === shown) return;
    shown = state;
    const about = (/** @type {string} */ name) =>
      PLAYERS.get(name) ?? (name === setup.roam ? ['Its strategy', 'follows a strategy that is proved to win'] : [name, 'follows the strategy of this criterion']);
    seats.forEach((seat, side) => {
      setOptions(seat, names[side].map((name) => [name, about(name)[0]]), chosen[side]);
      fields[side].children[0].textContent = view.players[side];
    });
    setOptions(think, [...new Set([0.5, 2, 10, 60, seconds])].map((time) => [String(time), `${time} s`]), String(seconds));
    say(habits, chosen.flatMap((name, side) => (name === HUMAN ? [] : [`${view.players[side]} ${about(name)[1 + side] ?? about(name)[1]}.`])).join(' '));
  });
  return panel('Players', true,
    html('div', { class: 'fields' }, ...fields, field('Time to think', think)), habits,
    form({ class: 'row' }, play, typed, html('button', {}, 'Play it')));
}

/** @param {Table} table @param {Offers} offers */
export function overlaysPanel(table, offers) {
  const { match } = table;
  const choose = (/** @type {string} */ name) => {
    const { view } = match;
    // Its caption comes last, and may lie below the screen.
    match.draw(name).then(() => match.view === view && match.setup.show === name && table.reveal());
    table.reveal();
  };
  const buttons = OVERLAYS.map(([name, label]) => button(label, () => choose(name), { value: name }));
  const element = panel('Show on the board', true, html('div', { class: 'row' }, ...buttons));
  match.onChange(() => {
    for (const choice of buttons) {
      const [offer, isChosen] = [offers.of(choice.value), choice.value === (match.setup.show ?? '')];
      choice.hidden = !!choice.value && !(match.view?.overlays.includes(choice.value) && (isChosen || offer?.draws !== false));
      enable(choice, !choice.value || !!offer || !offers.isJudging);
      choice.setAttribute('aria-pressed', String(isChosen));
    }
    element.hidden = buttons.slice(1).every((choice) => choice.hidden);
  });
  return element;
}
