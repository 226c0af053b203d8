// The engine as WebAssembly. Each request has a worker to itself, which is ended to stop it.

/** @import {Line} from '../types.js' */

const MOST_IDLE = 3;
const SECONDS = 600;
/** A quarter of the device's memory, where the browser tells that. */
const MEBIBYTES = Math.min(256 * ('deviceMemory' in navigator ? Number(navigator.deviceMemory) : 4), 1536);

/** @type {Worker[]} */
const idle = [];
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

async function compile() {
  try {
    const response = await fetch(new URL('posgame.bin', import.meta.url));
    if (!response.ok) throw new Error(`the host answers ${response.status}`);
    const module = await WebAssembly.compile(await new Response(response.body?.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer());
    // Only now, so that nothing is fetched twice at once. Without it the page still works, though only online.
    navigator.serviceWorker?.register('offline.js').catch(console.warn);
    return module;
  } catch (error) {
    compiling = undefined;
    throw new Error(`The engine cannot be loaded: ${error instanceof Error ? error.message : error}`, { cause: error });
  }
}

/** @param {string} operation @param {string} body @param {AbortSignal} [signal] @returns {AsyncGenerator<Line>} */
export async function* lines(operation, body, signal) {
  const module = await (compiling ??= compile());
  signal?.throwIfAborted();
  const worker = idle.pop() ?? new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  let abort = () => {};
  /** @type {ReadableStream<{line: Line, isReusable?: boolean}>} */
  const messages = new ReadableStream({
    start(controller) {
      worker.onmessage = ({ data }) => controller.enqueue(data);
      worker.onerror = () => controller.error(new Error('The engine cannot be started.'));
      abort = () => controller.error(signal?.reason);
    },
  });
  signal?.addEventListener('abort', abort);
  worker.postMessage({ module, request: `${operation} ${body}`, seconds: SECONDS, mebibytes: MEBIBYTES });
  const reader = messages.getReader();
  let isReusable = false;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      isReusable = !!next.value.isReusable;
      yield next.value.line;
    }
  } finally {
    signal?.removeEventListener('abort', abort);
    worker.onmessage = null;
    if (isReusable && idle.length < MOST_IDLE) idle.push(worker);
    else worker.terminate();
  }
}
