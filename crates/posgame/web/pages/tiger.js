// Trap the Tiger: Chat Noir with ever fewer blocks, for points.

import { addressOf, newSeed } from '../address.js';
import { call } from '../api.js';
import { fill, html } from '../dom.js';
import { onView } from '../panels/players.js';
import { HUMAN } from '../table/match.js';
import { Table } from '../table/table.js';

const FIRST_LEVEL = 30;

/** The score so far is the second part of the path. @type {import('../main.js').Page} */
export async function tiger({ path, setup, leaving }) {
  const { blocks = FIRST_LEVEL, seed = newSeed(), moves, players = [HUMAN, 'shortest-path'] } = setup;
  const score = Number(path[1]) || 0;
  const game = await call('level', { blocks, seed }, leaving);
  const again = (/** @type {string} */ label, /** @type {string} */ runner) =>
    html('a', { class: 'button', href: addressOf('tiger', { seed: newSeed(), players: [HUMAN, runner] }) }, label);
  const restarts = html('div', { class: 'row' }, again('New game', 'shortest-path'), again('New game, cunning tiger', 'perfect'));
  if (!game || blocks === 0) return [html('h1', {}, 'No tiger is left to trap'), html('p', {}, `Final score: ${score}.`), restarts];

  const table = new Table(leaving);
  const [{ match }, news] = [table, html('div', { 'aria-live': 'polite' })];
  table.dress = (view) => {
    const names = ['Keeper', 'Tiger'];
    const [state, rulesText] = [view.state, view.rulesText].map((text) => text.replaceAll('Cat', names[1]));
    Object.assign(view, { look: 'tiger', players: names, stoneNames: ['blocked', names[1]], state, rulesText, about: '' });
  };
  onView(match, ({ winner, points }) => {
    if (!leaving.aborted) history.replaceState(null, '', addressOf(`tiger/${score}`, { blocks, seed, players, moves: match.moves }));
    const next = addressOf(`tiger/${score + (points ?? 0)}`, { blocks: blocks - 1 || FIRST_LEVEL, seed: seed + Number(blocks === 1), players });
    fill(news, [
      winner === null && html('p', {}, `Trap it now for ${points} points.`),
      winner === 0 && html('p', {}, html('b', {}, `Trapped! That is ${points} points.`)),
      winner === 0 && html('a', { class: 'button primary', href: next }, 'Next level'),
      winner === 1 && html('p', {}, html('b', {}, 'The tiger has escaped.'), ' This level can be won, so try it again.'),
    ]);
  });
  match.go({ game, blocks, moves, players });
  return [
    html('h1', {}, 'Trap the Tiger'),
    html('div', { class: 'columns' }, table.element, html('div', { class: 'panel prose' },
      html('h2', {}, `Level ${FIRST_LEVEL + 1 - blocks}. Score ${score}.`), news,
      html('p', { class: 'muted' }, `The board starts with ${blocks} blocks, and the solver has proved that you can win.`), restarts)),
  ];
}
