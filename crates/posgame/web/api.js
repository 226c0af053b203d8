// Requests to the engine. Aborting one ends its search.

/** @import {News, Setup} from './types.js' */

/**
 * @param {string} operation
 * @param {Setup & {against?: string, certify?: boolean, shortest?: boolean}} setup
 * @param {AbortSignal} [signal]
 * @param {(news: News) => void} [hear] gets each line before the last
 * @returns {Promise<any>}
 */
export async function call(operation, setup, signal, hear) {
  const body = JSON.stringify({ ...setup, players: undefined, show: undefined, places: undefined });
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body, signal };
  try {
    const response = await fetch(`api/${operation}`, request);
    if (!response.ok || !response.body) throw new Error(await response.text());
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = '';
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      signal?.throwIfAborted();
      const lines = chunk.value.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      for (const line of lines.map((text) => JSON.parse(text))) {
        if ('error' in line) throw new Error(line.error);
        if ('result' in line) return line.result;
        hear?.(line);
      }
    }
  } catch (error) {
    throw error instanceof TypeError ? new Error('The server cannot be reached. Is posgame serve still running?') : error;
  }
  throw new Error('The engine stopped without an answer.');
}

/** An error as a sentence; empty if the work was only called off. @param {unknown} error */
export function inWords(error) {
  if (error instanceof DOMException && error.name === 'AbortError') return '';
  const text = error instanceof Error ? error.message : String(error);
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

/** @param {NonNullable<News['progress']>} progress */
export function progressInWords({ nodes, seconds }) {
  return `${seconds.toFixed(1)} s, ${nodes.toLocaleString('en')} positions`;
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
