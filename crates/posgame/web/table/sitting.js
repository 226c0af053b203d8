// Keeps a match in the address. A *sitting* is the run of the browser's history that one table has made.

import { newSeed, readAddress } from '../address.js';

/** @import {Setup} from '../types.js' */
/** @import {Match} from './match.js' */

/** @type {{name: string, follow: () => Promise<unknown>} | undefined} */
let present;

/** After Back or Forward: lets the table on show go to the address, if it is of its sitting. */
export async function followAddress() {
  if (!present || history.state?.sitting !== present.name) return false;
  await present.follow();
  return true;
}

/**
 * Gives each thing that a person does an entry in the history, and returns the sitting's name.
 * @param {Match} match @param {AbortSignal} leaving @param {(setup: Setup) => string} addressFor
 * @param {(setup: Setup) => Setup} [completed] adds what an address leaves out
 * @returns {string}
 */
export function keepInAddress(match, leaving, addressFor, completed = (setup) => setup) {
  const name = history.state?.sitting ?? `${Date.now()}-${newSeed()}`;
  let { acts, setup } = match;
  let [hash, isPaused] = [location.hash, false];
  match.onChange(() => {
    const paused = match.isPaused && match.isComputersTurn;
    // Another address means that somebody has just gone there.
    if (leaving.aborted || location.hash !== hash || match.isLoading || !match.view || (match.setup === setup && paused === isPaused)) return;
    const address = addressFor({ ...match.setup, paused });
    if (match.acts !== acts && address !== hash) history.pushState({ sitting: name }, '', address);
    else history.replaceState({ sitting: name }, '', address);
    [acts, setup, hash, isPaused] = [match.acts, match.setup, location.hash, paused];
  });
  const follow = async () => {
    const address = await readAddress(location.hash);
    match.open(completed(address.setup));
    hash = location.hash;
  };
  present = { name, follow };
  leaving.addEventListener('abort', () => (present = undefined));
  return name;
}
