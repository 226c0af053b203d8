// Coins on a round table (Pluhár, section 3). A coin's centre has whole coordinates, so every test is exact.

import { addressOf } from '../address.js';
import { ARROWS } from '../board/controls.js';
import { distance } from '../board/geometry.js';
import { label, line } from '../board/pieces.js';
import { button, enable, fill, html, say, svg } from '../dom.js';

/** @import {Point, Setup} from '../types.js' */

/** Which side can win by mirroring, and which the computer has. If that is the second, a vase takes the centre. @typedef {{mirrors: number, computer: number}} Coins */

/** Radii. A vase is as large as a coin. */
const [TABLE, COIN] = [200, 40];
const REACH = TABLE - COIN;
/** @type {Point} */
const CENTRE = [0, 0];
const KEY_STEP = 10;

/** @param {Point} place @param {Point[]} things */
function fits([x, y], things) {
  return x * x + y * y <= REACH ** 2 && things.every(([farX, farY]) => (x - farX) ** 2 + (y - farY) ** 2 >= (2 * COIN) ** 2);
}

/** Every place at which one more coin fits. @param {Point[]} things */
function room(things) {
  /** @type {Point[]} */
  const places = [];
  for (let y = -REACH; y <= REACH; y++) for (let x = -REACH; x <= REACH; x++) if (fits([x, y], things)) places.push([x, y]);
  return places;
}

/** @param {Point[]} coins @returns {Point} */
function mirrorMove(coins) {
  const [x, y] = coins.at(-1) ?? CENTRE;
  return [0 - x, 0 - y];
}

/** @param {Point} place @param {string} classes @param {number} [r] */
const disc = ([cx, cy], classes, r = COIN) => svg('circle', { cx, cy, r, class: classes });

/** @param {Coins} rules @param {string} page @param {Setup} setup */
export function coinTable({ mirrors, computer }, page, { moves = [] }) {
  const vase = mirrors === 1 ? [CENTRE] : [];
  let coins = moves.map((move) => /** @type {Point} */ (move.split(',').map(Number)));
  if (!coins.every((coin, at) => coin.length === 2 && coin.every(Number.isInteger) && fits(coin, [...vase, ...coins.slice(0, at)]))) {
    throw new Error('This link has a coin that does not fit on the table.');
  }
  /** @type {Point[][]} */
  const past = [];
  /** @type {Point[]} */
  let free = [];
  let aim = CENTRE;

  /** The mirror's place draws a coin to itself, since no hand is that exact. */
  const guide = () => (computer !== mirrors && fits(mirrorMove(coins), [...vase, ...coins]) ? mirrorMove(coins) : undefined);
  const target = () => {
    const wanted = guide();
    if (wanted && distance(wanted, aim) < COIN) return wanted;
    return free.reduce((best, place) => (distance(place, aim) < distance(best, aim) ? place : best), free[0]);
  };

  /** @param {Point[]} placed @param {'pushState' | 'replaceState'} note @returns {void} */
  const set = (placed, note) => {
    [coins, free] = [placed, room([...vase, ...placed])];
    if (free.length && coins.length % 2 === computer) {
      const mirrored = mirrorMove(coins);
      return set([...coins, computer === mirrors && fits(mirrored, [...vase, ...coins]) ? mirrored : free[Math.floor(Math.random() * free.length)]], note);
    }
    history[note](null, '', addressOf(page, { moves: coins.map(String) }));
    const [wanted, last] = [guide(), coins.at(-1)];
    fill(things, [disc(CENTRE, 'cloth', TABLE), ...vase.map((place) => disc(place, 'vase')), ...vase.map((place) => label(place, 'vase')),
      ...coins.flatMap((coin, at) => [disc(coin, `coin of-${at % 2}`, COIN - 1), label(coin, String(at + 1), 'on-coin')]),
      wanted && disc(wanted, 'guide'), wanted && last && line([last, wanted], 'guide')]);
    const isYours = coins.length % 2 !== computer;
    say(state, free.length ? `Your move, with ${coins.length} on the table.` : isYours ? 'You have no room, so the computer has won.' : 'The computer has no room, so you have won.');
    enable(undo, !!undone());
    hover(aim);
  };
  const change = (/** @type {Point[]} */ placed) => {
    past.push(coins);
    set(placed, 'pushState');
  };
  const undone = () => {
    const length = coins.findLastIndex((_, at) => at % 2 !== computer);
    return past.at(-1) ?? (length < 0 ? undefined : coins.slice(0, length));
  };
  const hover = (/** @type {Point} */ place) => {
    aim = place;
    fill(ghost, [free.length > 0 && disc(target(), 'ghost')]);
  };
  const put = () => free.length && change([...coins, target()]);
  const point = (/** @type {MouseEvent} */ { clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
    hover([x, y]);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const arrow = ARROWS[event.key];
    const moved = (/** @type {number} */ axis) => Math.max(-REACH, Math.min(REACH, aim[axis] + KEY_STEP * (arrow?.[axis] ?? 0)));
    if (arrow) hover([moved(0), moved(1)]);
    else if (event.key === 'Enter' || event.key === ' ') put();
    else return;
    event.preventDefault();
  };

  const [things, ghost, state] = [svg('g'), svg('g'), html('span', { class: 'state', role: 'status' })];
  const side = 2 * TABLE + 10;
  const picture = svg('svg', { class: 'board coins', viewBox: `${-side / 2} ${-side / 2} ${side} ${side}`, role: 'application', tabindex: 0,
    'aria-label': 'The table. Arrow keys aim, and Enter puts a coin down.', onpointermove: point, onkeydown, onclick: (event) => {
      point(event);
      put();
    } }, things, ghost);
  const undo = button('Undo', () => {
    const placed = undone();
    past.pop();
    if (placed) set(placed, 'pushState');
  });
  set(coins, 'replaceState');
  return html('section', { class: 'table', 'aria-label': 'The game', 'aria-busy': 'false' },
    html('p', { class: 'rules' }, 'A coin goes to the free place that is nearest to your click.'), html('div', { class: 'status' }, state),
    html('div', { class: 'frame' }, picture), html('div', { class: 'row' }, undo, button('Restart', () => change([]))));
}
