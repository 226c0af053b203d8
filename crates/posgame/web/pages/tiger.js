// Trap the Tiger: Chat Noir with ever fewer blocks, for points.

import { addressOf, newSeed } from '../address.js';
import { Errand, call, inWords, progressInWords } from '../api.js';
import { button, enable, fill, html, say } from '../dom.js';
import { keep, kept } from '../store.js';
import { HUMAN } from '../table/match.js';
import { keepInAddress } from '../table/sitting.js';
import { Table } from '../table/table.js';

/** @import {News, Setup, Verdict} from '../types.js' */

const FIRST_LEVEL = 30;
const HINT_SECONDS = 20;

/** The search for the level after the one on show, which goes on from page to page. @type {{key: string, found: Promise<string | null>} | undefined} */
let sought;
/** @type {(news: News) => void} */
let hear = () => {};
const errand = new Errand();

/** A level's spec, or null if the levels have run out. @param {number} blocks @param {number} seed @returns {Promise<string | null>} */
function level(blocks, seed) {
  const key = `level ${blocks} ${seed}`;
  if (sought?.key === key) return sought.found;
  const signal = errand.start();
  const found = kept(key).then((known) => known ?? call('level', { blocks, seed }, signal, (news) => hear(news)));
  found.then((game) => keep(key, game), () => sought?.found === found && (sought = undefined));
  sought = { key, found };
  return found;
}

/** A move for the keeper, which is paid for once it is given. @param {Table} table @param {AbortSignal} leaving */
function hintButton(table, leaving) {
  const { match } = table;
  const words = html('p', { class: 'hint-text', role: 'status' });
  let [key, cell, isAsking] = ['', '', false];
  const ask = async () => {
    const { view, setup } = match;
    if (!view || element.ariaDisabled === 'true') return;
    [key, cell, isAsking] = [view.key, '', true];
    say(words, 'Looking for a block…');
    match.changed();
    try {
      /** @type {{move: string, verdict: Verdict, winner: number | null}} */
      const { move, verdict, winner } = await call('reply', { ...setup, against: 'perfect', think: HINT_SECONDS }, leaving);
      const isWinning = winner === 0;
      const otherwise = verdict.basis === 'proved' ? 'No block is sure to trap it now. Undo a move.' : 'No sure block was found in time.';
      say(words, isWinning ? `Block ${move}, which is marked.` : `${otherwise} That hint was free.`);
      if (isWinning && match.isOnShow({ key })) {
        cell = move;
        await match.adjust({ hints: (match.setup.hints ?? 0) + 1 });
        table.reveal();
      }
    } catch (error) {
      say(words, inWords(error));
    }
    isAsking = false;
    match.changed();
  };
  const element = button('Hint', ask);
  table.decorate = (view) => (view.key === key && cell ? { zone: [cell] } : {});
  match.onChange(() => {
    const [now, after] = match.view?.points ?? [0, 0];
    say(element, `Hint, for ${now - after} points`);
    words.hidden = !match.isOnShow({ key });
    enable(element, !isAsking && !(cell && !words.hidden) && match.view?.turn === 'take' && !match.isComputersTurn);
  });
  return [html('div', { class: 'row' }, element), words];
}

/** @param {string} game @param {Required<Pick<Setup, 'blocks' | 'seed' | 'players'>> & Setup} setup @param {number} score @param {AbortSignal} leaving */
function playLevel(game, { blocks, seed, players, moves, hints, paused }, score, leaving) {
  const table = new Table(leaving);
  const [{ match }, news] = [table, html('div', { 'aria-live': 'polite' })];
  const next = { blocks: blocks - 1 || FIRST_LEVEL, seed: seed + Number(blocks === 1), players };
  table.dress = (view) => Object.assign(view, { look: 'tiger', heading: 'The rules', about: '' });
  // Going back does not return the price of a hint.
  const completed = (/** @type {Setup} */ place) => ({ game, blocks, players, moves: place.moves, paused: place.paused, hints: Math.max(place.hints ?? 0, match.setup.hints ?? 0) });
  keepInAddress(match, leaving, (shown) => addressOf(`tiger/${score}`, { ...shown, game: '', seed }), completed);
  match.onView(({ winner, points: all }) => {
    const points = all?.[0] ?? 0;
    fill(news, [
      winner === null && html('p', {}, `Trapping it with your next block scores ${points} points. Each further block costs some.`),
      winner === 0 && html('p', {}, html('b', {}, `Trapped! That is ${points} points.`)),
      winner === 0 && html('a', { class: 'button primary', href: addressOf(`tiger/${score + points}`, next) }, 'Next level'),
      winner === 1 && html('p', {}, html('b', {}, 'The tiger has escaped.'), ' This level can be won, so try it again.'),
    ]);
  });
  const hint = hintButton(table, leaving);
  match.open(completed({ moves, hints, paused }));
  // A failure shows when that level is played.
  level(next.blocks, next.seed).catch(() => {});
  const promise = html('p', { class: 'muted' }, `The board starts with ${blocks} blocks, and the solver has proved that you can win.`);
  return { board: table.element, words: [news, ...hint, promise] };
}

/** The score so far is the second part of the path. @type {import('../main.js').Page} */
export function tiger({ path, setup, leaving }) {
  const { blocks = FIRST_LEVEL, seed = newSeed(), players = [HUMAN, 'shortest-path'] } = setup;
  const score = Number(path[1]) || 0;
  const again = (/** @type {string} */ label, /** @type {string} */ runner) =>
    html('a', { class: 'button', href: addressOf('tiger', { seed: newSeed(), players: [HUMAN, runner] }) }, label);
  const seeking = 'Looking for a board on which you can win';
  const status = html('p', { role: 'status' }, `${seeking}…`);
  const [stage, notes] = [html('div', {}, status), html('div')];
  hear = (news) => say(status, `${seeking}: ${progressInWords(news)}`);
  leaving.addEventListener('abort', () => location.hash.startsWith('#/tiger') || errand.stop());
  (blocks ? level(blocks, seed) : Promise.resolve(null)).then((game) => {
    if (leaving.aborted) return;
    if (!game) return fill(stage, [html('p', {}, html('b', {}, 'No tiger is left to trap.'), ` Final score: ${score}.`)]);
    const { board, words } = playLevel(game, { ...setup, blocks, seed, players }, score, leaving);
    fill(stage, [board]);
    fill(notes, words);
  }, (error) => fill(stage, [html('p', { class: 'problem', role: 'alert' }, inWords(error))]));
  return [
    html('h1', {}, 'Trap the Tiger'),
    html('div', { class: 'columns' }, stage, html('div', { class: 'panel prose' },
      html('h2', {}, `Level ${FIRST_LEVEL + 1 - blocks}. Score ${score}.`), notes,
      html('div', { class: 'row' }, again('New game', 'shortest-path'), again('New game, cunning tiger', 'perfect')))),
  ];
}
