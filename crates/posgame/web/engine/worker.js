// The host of `crates/browser`. It answers one request at a time.

/** @import {Line} from '../types.js' */

/** WebAssembly never gives memory back, so a worker that has grown past this is not used again. */
const MOST_BYTES_KEPT = 128 << 20;

/** @type {{memory: WebAssembly.Memory, answer: (length: number, seconds: number, mebibytes: number, seed: number) => void}} */
let engine;
let request = new Uint8Array();
/** The result or the error, which waits until it is known that the engine has survived. @type {Line | undefined} */
let last;

/** An address past 2 GiB comes as a negative number. @param {number} start @param {number} length */
const bytesAt = (start, length) => new Uint8Array(engine.memory.buffer, start >>> 0, length);

const host = {
  milliseconds: () => performance.now(),
  receive: (/** @type {number} */ start) => bytesAt(start, request.length).set(request),
  send_line: (/** @type {number} */ start, /** @type {number} */ length) => {
    const line = JSON.parse(new TextDecoder().decode(bytesAt(start, length)));
    if ('result' in line || 'error' in line) last = line;
    else postMessage({ line });
  },
};

addEventListener('message', async ({ data }) => {
  [request, last] = [new TextEncoder().encode(data.request), undefined];
  try {
    engine ??= /** @type {any} */ ((await WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (data.module), { host })).exports);
    engine.answer(request.length, data.seconds, data.mebibytes, Math.random() * 2 ** 31);
    postMessage({ line: last, isReusable: engine.memory.buffer.byteLength <= MOST_BYTES_KEPT });
  } catch {
    // A panic has sent its message. What is left is the end of the memory, or of the browser's stack.
    postMessage({ line: last ?? { error: 'Unknown, because this needs more memory than the browser gives' } });
  }
});
