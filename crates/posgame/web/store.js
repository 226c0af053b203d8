// What the browser keeps from one visit to the next: large files, variations, levels and the last drawing.

/** What has not been used for so long is dropped. */
const KEPT_MS = 90 * 24 * 3600 * 1000;

/** @type {Map<string, any>} */
const recent = new Map();

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

async function open() {
  const request = indexedDB.open('posgame');
  request.onupgradeneeded = () => request.result.createObjectStore('kept').createIndex('time', 'time');
  const database = await done(request);
  const all = database.transaction('kept', 'readwrite').objectStore('kept');
  for (const key of await done(all.index('time').getAllKeys(IDBKeyRange.upperBound(Date.now() - KEPT_MS)))) all.delete(key);
  return database;
}

/** A browser may refuse, and then things last only as long as the tab. @param {(all: IDBObjectStore) => IDBRequest} use */
function withStore(use) {
  return (opening ??= open()).then((database) => done(use(database.transaction('kept', 'readwrite').objectStore('kept')))).catch(console.warn);
}

/** @param {string} key @param {unknown} value */
export function keep(key, value) {
  recent.set(key, value);
  withStore((all) => all.put({ value, time: Date.now() }, key));
}

/** @param {string} key @returns {Promise<any>} undefined if there is none */
export async function kept(key) {
  const stored = recent.has(key) ? undefined : await withStore((all) => all.get(key));
  if (stored && !recent.has(key)) keep(key, stored.value);
  return recent.get(key);
}
