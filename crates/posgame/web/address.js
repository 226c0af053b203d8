// Positions as URLs: #/PAGE?key=value&list=a+b

/** @import {Setup} from './types.js' */

const TEXTS = ['game', 'roam', 'file', 'format', 'rules', 'bias', 'opening', 'tokens', 'first', 'show'];
const NUMBERS = ['seed', 'slides', 'blocks', 'think'];
const LISTS = ['players', 'lead', 'other', 'moves', 'places'];
/** Browsers refuse URLs not much longer than this. */
const LONGEST_DATA = 1_000_000;

/** The one file that is too large for a URL. */
let held = { key: '', data: '' };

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
    ...[...TEXTS, ...NUMBERS, 'monotone'].filter((key) => values[key]).map((key) => `${key}=${escaped(values[key])}`),
    ...LISTS.filter((key) => values[key]?.length).map((key) => `${key}=${values[key].map(escaped).join('+')}`),
  ];
  if (setup.data && fitsInAddress(setup)) {
    pairs.push(`data=${setup.data}`);
  } else if (setup.data) {
    if (held.data !== setup.data) held = { key: String(Date.now()), data: setup.data };
    pairs.push(`held=${held.key}`);
  }
  return `#/${page}${pairs.length ? '?' : ''}${pairs.join('&')}`;
}

/** @param {string} hash @returns {{path: string[], setup: Setup}} */
export function readAddress(hash) {
  const [, path = '', query = ''] = /^#?\/?([^?]*)\??(.*)$/.exec(hash) ?? [];
  /** @type {Record<string, any>} */
  const setup = {};
  for (const [, key, text] of query.matchAll(/([^&=]+)=([^&]*)/g)) {
    if (LISTS.includes(key)) setup[key] = text.split('+').filter(Boolean).map(unescaped);
    else if (TEXTS.includes(key) || key === 'data') setup[key] = unescaped(text);
    else if (key === 'monotone') setup[key] = text === 'true';
    else if (NUMBERS.includes(key) && Number(text) >= 0) setup[key] = Number(text);
    else if (key === 'held' && text === held.key) setup.data = held.data;
    else if (key === 'held') throw new Error('That file is too large to be kept in a link. Open it again.');
    else throw new Error(`This link has a part that is not understood: ${key}=${text}`);
  }
  return { path: path.split('/'), setup };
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
