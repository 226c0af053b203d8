// The service worker, which keeps the page for use with no network. `build-site` puts its two constants before this.
/* global FILES, VERSION */

const PREFIX = `posgame ${self.registration.scope} `;
const NAME = PREFIX + VERSION;

// A new version waits until the old one's tabs are closed, so that none of them gets a mixture.
self.addEventListener('install', (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: 'no-cache' }));
  event.waitUntil(caches.open(NAME).then((cache) => cache.addAll(requests)));
});

self.addEventListener('activate', (event) => {
  const dropOthers = (names) => Promise.all(names.filter((name) => name.startsWith(PREFIX) && name !== NAME).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(dropOthers).then(() => self.clients.claim()));
});

self.addEventListener('fetch', (event) => {
  const kept = caches.match(event.request, { cacheName: NAME, ignoreSearch: true, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
