// Changing the game, its rules and its stones.

import { newSeed } from '../address.js';
import { call } from '../api.js';
import { isChase } from '../board/pieces.js';
import { button, checkBox, field, form, html, panel, setOptions, textBox } from '../dom.js';
import { onView } from './players.js';

/** @import {Match} from '../table/match.js' */
/** @import {Table} from '../table/table.js' */
/** @import {View} from '../types.js' */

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

/** @param {Match} match */
export function rulesPanel(match) {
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
    const { file, data, format, places, show, think } = match.setup;
    match.go({
      file, data, format, places, show, think,
      game: game.value,
      rules: rules.value,
      bias: fields.bias.hidden ? '' : bias.value,
      opening: fields.opening.hidden ? '' : opening.value,
      tokens: fields.tokens.hidden ? '' : tokens.value,
      monotone: !monotone.element.hidden && monotone.box.checked,
      seed: rules.value === 'random-turn' ? newSeed() : 0,
    });
  };
  const gameField = field('Game', game, 'wide');
  const element = panel('Change the game or its rules', false, form({}, start,
    html('div', { class: 'fields' }, gameField, field('Rules', rules, 'wide'), ...Object.values(fields)),
    monotone.element, html('div', { class: 'row' }, html('button', { class: 'primary' }, 'Start this game'))));
  let shown = '';
  onView(match, (view) => {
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

  /** Gives a vertex to a side, or frees it. The moves so far become stones. @param {number} side @param {string} name */
  const place = async (side, name) => {
    const { view, setup } = match;
    /** @type {View | undefined} */
    const own = await call('view', { ...setup, moves: [], lead: [], other: [], first: '' }).catch(() => undefined);
    if (!view || !own) return;
    const [lead, other] = view.stones.map((names, owner) => {
      if (isChase(view) && owner === 1) return side === 1 ? [name] : names;
      const added = owner === side && !names.includes(name) ? [name] : [];
      return [...names.filter((stone) => stone !== name && !own.stones[owner].includes(stone)), ...added];
    });
    await match.go({ ...setup, lead, other, moves: [], first: hasTurns(view) ? view.players[view.mover] : '' }, { isPaused: true });
  };

  /** @param {number} side -1 to play */
  const choose = (side) => {
    table.editor = side < 0 ? undefined : (name) => place(side, name);
    tools.forEach((tool, index) => tool.setAttribute('aria-pressed', String(index === side + 1)));
    if (side < 0) match.adjust({});
    else match.stop();
  };

  const tools = [-1, 0, 1].map((side) => button('Play', () => choose(side), { 'aria-pressed': String(side < 0) }));
  /** @type {HTMLSelectElement} */
  const first = html('select', { onchange: () => match.go({ ...match.setup, first: first.value, moves: [] }, { isPaused: !!table.editor }) });
  const firstField = field('Who starts', first);
  const clear = button('Clear', () => match.go({ ...match.setup, lead: [], other: [], moves: [], first: '' }, { isPaused: !!table.editor }));
  const element = panel('Set up a position', false, html('p', { class: 'muted' }, 'Choose a kind of stone, and click to add or remove one.'),
    html('div', { class: 'row' }, ...tools, clear), html('div', { class: 'fields' }, firstField));
  onView(match, (view) => {
    element.hidden = !!view.certificate || view.rules === 'roam';
    firstField.hidden = !hasTurns(view);
    view.stoneNames.forEach((name, side) => (tools[side + 1].textContent = name));
    setOptions(first, view.players.map((name) => [name, name]), view.players[view.movers[0] ?? view.mover]);
  });
  return element;
}
