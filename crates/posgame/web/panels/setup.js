// Changing the game, its rules and its stones.

import { newSeed } from '../address.js';
import { call } from '../api.js';
import { isChase } from '../board/pieces.js';
import { button, checkBox, field, form, html, panel, setOptions, textBox } from '../dom.js';

/** @import {Table} from '../table/table.js' */
/** @import {Setup, View} from '../types.js' */

const RULES = [
  ['', "The game's own"],
  ['maker-breaker', 'Maker-Breaker'],
  ['maker-maker', 'Maker-Maker: first to a set wins'],
  ['misere', 'Misère: first to a set loses'],
  ['avoider-enforcer', 'Avoider-Enforcer'],
  ['picker-chooser', 'Picker-Chooser'],
  ['chooser-picker', 'Chooser-Picker'],
  ['picker-painter', 'Picker-Painter'],
  ['random-turn', 'Random turns'],
  ['recycled', 'Recycled tokens'],
  ['scoring', 'Scoring: a point for each set of Maker'],
  ['strong-scoring', 'Scoring for both players'],
];
const BIASED = ['', 'maker-breaker', 'maker-maker', 'misere', 'avoider-enforcer', 'scoring', 'strong-scoring'];

/** @param {Table} table */
export function rulesPanel(table) {
  const { match } = table;
  const [game, bias, opening, tokens] = ['', '1:1', 'as the bias', ''].map((placeholder) => textBox({ placeholder }));
  const monotone = checkBox('A turn may be longer');
  const rules = html('select', { onchange: () => fit() });
  const fields = { bias: field('Stones a turn', bias), opening: field('In the first turn', opening), tokens: field('Tokens each', tokens) };
  const fit = () => {
    fields.bias.hidden = fields.opening.hidden = !BIASED.includes(rules.value);
    fields.tokens.hidden = rules.value !== 'recycled';
    monotone.element.hidden = rules.value !== 'avoider-enforcer';
  };
  const start = () => {
    const { file, data, format, graph, until, places, players, show, think } = match.setup;
    table.change({
      file, data, format, graph, places, players, show, think,
      until: game.value === (match.setup.game ?? '') ? until : '',
      game: game.value,
      rules: rules.value,
      bias: fields.bias.hidden ? '' : bias.value,
      opening: fields.opening.hidden ? '' : opening.value,
      tokens: fields.tokens.hidden ? '' : tokens.value,
      monotone: !monotone.element.hidden && monotone.box.checked,
      seed: rules.value === 'random-turn' ? newSeed() : 0,
    }, { fitsPlayers: true });
  };
  const gameField = field('Game', game, 'wide');
  const element = panel('Change the game or its rules', false, form({}, start,
    html('div', { class: 'fields' }, gameField, field('Rules', rules, 'wide'), ...Object.values(fields)),
    monotone.element, html('div', { class: 'row' }, html('button', { class: 'primary' }, 'Start this game'))));
  let shown = '';
  match.onView((view) => {
    const { setup } = match;
    element.hidden = !!view.certificate || view.rules === 'roam';
    const values = [setup.game ?? '', setup.bias ?? '', setup.opening ?? '', setup.tokens ?? '3', setup.rules ?? ''];
    // A move must not wipe out what is being typed.
    if (shown === JSON.stringify(values)) return;
    shown = JSON.stringify(values);
    [game.value, bias.value, opening.value, tokens.value] = values;
    setOptions(rules, RULES, setup.rules ?? '');
    monotone.box.checked = !!setup.monotone;
    gameField.hidden = !!setup.data && !setup.game;
    fit();
  });
  return element;
}

/** @param {View} view */
const hasTurns = ({ rules }) => !rules.includes('picker') && rules !== 'random-turn';

/** @param {Table} table */
export function positionPanel(table) {
  const { match } = table;

  /** @type {Setup} */
  const bare = { moves: [], lifted: [], lead: [], other: [], first: '', due: '' };

  /** Gives a vertex to a side, or frees it. The moves so far become stones, and the turn stays as it is. @param {number} side @param {string} name */
  const place = async (side, name) => {
    /** @type {View | undefined} */
    const own = await call('view', { ...match.setup, ...bare }).catch(() => undefined);
    const { view, setup } = match;
    if (!view || !own) return;
    const isRunner = (/** @type {number} */ owner) => isChase(view) && owner === 1;
    const wanted = view.stones.map((names, owner) => {
      if (isRunner(owner)) return side === 1 ? [name] : names;
      return [...names.filter((stone) => stone !== name), ...(owner === side && !names.includes(name) ? [name] : [])];
    });
    const [lead, other] = wanted.map((names, owner) => names.filter((stone) => !own.stones[owner].includes(stone)));
    const lifted = own.stones.flatMap((names, owner) => names.filter((stone) => !isRunner(owner) && !wanted[owner].includes(stone)));
    await match.change({ ...setup, moves: [], lifted, lead, other, first: hasTurns(view) ? view.players[view.mover] : '', due: view.due ?? '' });
  };

  /** @param {number} side -1 to play */
  const choose = (side) => {
    const wasSettingUp = match.isSettingUp;
    match.isSettingUp = side >= 0;
    table.editor = side < 0 ? undefined : { pick: (name) => place(side, name), advice: `Setting up: a click adds or removes "${tools[side + 1].textContent}".` };
    tools.forEach((tool, index) => tool.setAttribute('aria-pressed', String(index === side + 1)));
    if (side >= 0) match.stop();
    else if (wasSettingUp) match.adjust({});
  };

  const tools = [-1, 0, 1].map((side) => button('Play', () => {
    choose(side);
    table.reveal();
  }, { 'aria-pressed': String(side < 0) }));
  /** @type {HTMLSelectElement} */
  const first = html('select', { onchange: () => table.change({ ...match.setup, first: first.value, due: '', moves: [] }) });
  const firstField = field('Who starts', first);
  const clear = button('Clear', () => table.change({ ...match.setup, ...bare, until: match.view?.record?.length ? '0' : '' }));
  const element = panel('Set up a position', false, html('p', { class: 'muted' }, 'Choose a kind of stone, and click to add or remove one.'),
    html('div', { class: 'row' }, ...tools, clear), html('div', { class: 'fields' }, firstField));
  element.addEventListener('toggle', () => element.open || choose(-1));
  match.onView((view) => {
    element.hidden = !!view.certificate || view.rules === 'roam';
    if (element.hidden) element.open = false;
    firstField.hidden = !hasTurns(view);
    view.stoneNames.forEach((name, side) => (tools[side + 1].textContent = name));
    setOptions(first, view.players.map((name) => [name, name]), view.players[view.movers[0] ?? view.mover]);
  });
  return element;
}
