// Positions as URLs: #/PAGE?key=value&list=a+b

import { keep, kept } from './store.js';

/** @import {Setup} from './types.js' */

const TEXTS = ['game', 'roam', 'file', 'format', 'until', 'rules', 'bias', 'opening', 'tokens', 'first', 'due', 'show'];
const NUMBERS = ['seed', 'slides', 'blocks', 'hints', 'graph', 'think'];
const LISTS = ['players', 'lifted', 'lead', 'other', 'moves', 'places', 'names'];
const FLAGS = ['monotone', 'paused'];
/** Browsers refuse URLs not much longer than this. */
const LONGEST_DATA = 1_000_000;

/** The browser holds the files that are too large for a URL. Each has a key here. @type {Map<string, string>} */
const held = new Map();

/** @param {unknown} value */
function escaped(value) {
  return encodeURIComponent(String(value)).replace(/%(3A|2C|40|2F)/g, decodeURIComponent);
}

/** @param {Setup} setup */
export function fitsInAddress({ data = '' }) {
  return data.length <= LONGEST_DATA;
}

/** @param {string} page @param {Setup} setup */
export function addressOf(page, setup) {
  const values = /** @type {Record<string, any>} */ (setup);
  const pairs = [
    ...[...TEXTS, ...NUMBERS, ...FLAGS].filter((key) => values[key]).map((key) => `${key}=${escaped(values[key])}`),
    ...LISTS.filter((key) => values[key]?.length).map((key) => `${key}=${values[key].map(escaped).join('+')}`),
  ];
  if (setup.data && fitsInAddress(setup)) {
    pairs.push(`data=${setup.data}`);
  } else if (setup.data) {
    const key = held.get(setup.data) ?? `${Date.now()}-${newSeed()}`;
    if (!held.has(setup.data)) keep(`file ${key}`, setup.data);
    held.set(setup.data, key);
    pairs.push(`held=${key}`);
  }
  return `#/${page}${pairs.length ? '?' : ''}${pairs.join('&')}`;
}

/** @param {string} hash @returns {Promise<{path: string[], setup: Setup}>} */
export async function readAddress(hash) {
  const [, path = '', query = ''] = /^#?\/?([^?]*)\??(.*)$/.exec(hash) ?? [];
  /** @type {Record<string, any>} */
  const setup = {};
  for (const [, key, text] of query.matchAll(/([^&=]+)=([^&]*)/g)) {
    if (LISTS.includes(key)) setup[key] = text.split('+').filter(Boolean).map(unescaped);
    else if (TEXTS.includes(key) || key === 'data') setup[key] = unescaped(text);
    else if (FLAGS.includes(key)) setup[key] = text === 'true';
    else if (NUMBERS.includes(key) && Number(text) >= 0) setup[key] = Number(text);
    else if (key === 'held') setup.data = await heldFile(text);
    else throw new Error(`This link has a part that is not understood: ${key}=${text}`);
  }
  return { path: path.split('/'), setup };
}

/** @param {string} key @returns {Promise<string>} */
async function heldFile(key) {
  const data = await kept(`file ${key}`);
  if (!data) throw new Error('That file is too large to be kept in a link, and this browser does not have it. Open it again.');
  held.set(data, key);
  return data;
}

/** @param {string} text */
function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new Error('This link is damaged. Perhaps it was cut off.');
  }
}

export function newSeed() {
  return 1 + Math.floor(Math.random() * 999_999);
}
