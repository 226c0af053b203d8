// The engine of `posgame serve`.

/** @import {Line} from '../types.js' */

/** @param {string} operation @param {string} body @param {AbortSignal} [signal] @returns {AsyncGenerator<Line>} */
export async function* lines(operation, body, signal) {
  try {
    const response = await fetch(`api/${operation}`, { method: 'POST', headers: { 'content-type': 'application/json' }, body, signal });
    if (!response.ok || !response.body) throw new Error(await response.text());
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = '';
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const texts = chunk.value.split('\n');
      texts[0] = rest + texts[0];
      rest = texts.pop() ?? '';
      for (const text of texts) yield JSON.parse(text);
    }
  } catch (error) {
    throw error instanceof TypeError ? new Error('The server cannot be reached. Is posgame serve still running?') : error;
  }
}
