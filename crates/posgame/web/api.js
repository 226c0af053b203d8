// Requests to the engine. Aborting one ends its search.

import { lines } from './engine/chosen.js';

/** @import {News, Setup} from './types.js' */

/**
 * @param {string} operation
 * @param {Setup & {against?: string, certify?: boolean, shortest?: boolean}} setup
 * @param {AbortSignal} [signal]
 * @param {(news: News) => void} [hear] gets each line before the last
 * @returns {Promise<any>}
 */
export async function call(operation, setup, signal, hear) {
  const body = JSON.stringify({ ...setup, players: undefined, show: undefined, places: undefined, paused: undefined });
  for await (const line of lines(operation, body, signal)) {
    signal?.throwIfAborted();
    if ('error' in line) throw new Error(line.error);
    if ('result' in line) return line.result;
    hear?.(line);
  }
  throw new Error('The engine stopped without an answer.');
}

/** An error as a sentence; empty if the work was only called off. @param {unknown} error */
export function inWords(error) {
  if (error instanceof DOMException && error.name === 'AbortError') return '';
  const text = error instanceof Error ? error.message : String(error);
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

/** How far some work has come; empty if the news is of something else. @param {News} news */
export function progressInWords({ progress, isWaiting }) {
  if (isWaiting) return 'waiting for its turn on the server';
  return progress ? `${progress.seconds.toFixed(1)} s, ${progress.nodes.toLocaleString('en')} positions` : '';
}

/** One piece of work at a time: starting the next calls off the last. */
export class Errand {
  #controller = new AbortController();

  stop() {
    this.#controller.abort();
  }

  start() {
    this.stop();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
