// A card for every family of games.

import { addressOf } from '../address.js';
import { call } from '../api.js';
import { Picture } from '../board/picture.js';
import { form, html, textBox } from '../dom.js';
import { SHELVES } from './catalogue.js';

/** @import {View} from '../types.js' */
/** @import {Entry} from './catalogue.js' */

/** @typedef {{family: string, syntax: string, example: string, view: View}} Family */

/** @param {Entry} entry @param {Family | undefined} family @param {AbortSignal} leaving */
async function card({ title, lines, setup, pictured, page }, family, leaving) {
  /** @type {View} */
  const view = family?.view ?? (await call('view', { ...setup, ...pictured }, leaving));
  const picture = new Picture();
  picture.show({ view: { ...view, last: [], look: page ?? view.look } });
  picture.element.setAttribute('aria-hidden', 'true');
  const href = page ? addressOf(page, {}) : addressOf('play', setup ?? { game: family?.example });
  return html('a', { class: 'card', href, 'data-family': family?.family }, picture.element, html('h3', {}, title),
    ...(lines ?? [view.about, view.rulesText]).map((line) => html('p', {}, line)), family && html('code', {}, family.syntax));
}

/** @type {import('../main.js').Page} */
export async function gallery({ leaving }) {
  /** @type {Family[]} */
  const families = await call('gallery', {}, leaving);
  const shelves = SHELVES.map(async ({ title, entries }) => {
    const cards = entries.map((entry) => card(entry, families.find(({ family }) => family === entry.family), leaving));
    return html('section', {}, html('h2', {}, title), html('div', { class: 'cards' }, ...(await Promise.all(cards))));
  });
  const spec = textBox({ 'aria-label': 'A game by name', placeholder: 'Or name one, such as hex:7' });
  return [
    html('h1', {}, 'Positional games'),
    html('p', {}, 'Pick a game to play it, or to see who wins and why. New here? Start with the ', html('a', { href: '#/lessons' }, 'lessons'), '.'),
    form({ class: 'row' }, () => location.assign(addressOf('play', { game: spec.value })), spec, html('button', { class: 'primary' }, 'Play')),
    ...(await Promise.all(shelves)),
  ];
}
