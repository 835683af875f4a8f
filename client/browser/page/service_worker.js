// Keeps one whole version of the game, so that it starts with no network.
//
// assemble_page.py defines FOLDER, which has this version's files, and FILES, which gives each path's
// checksum. The page and the icons have none, since some hosts rewrite those.
/* eslint-env serviceworker */
/* global FOLDER, FILES */
const SCOPE = self.registration.scope;
const PAGE = 'index.html';
// Another copy of the game on this host has another scope.
const OWN_CACHES = `snakefold ${SCOPE} `;
const CACHE = OWN_CACHES + FOLDER;
const MOST_PAGE_WAIT_MS = 10000;

async function ownCaches() {
  return (await caches.keys()).filter(name => name.startsWith(OWN_CACHES));
}

function kept(path) {
  return caches.match(SCOPE + path, { cacheName: CACHE, ignoreVary: true });
}

// The query gets past a host's own cache. The copy hides any redirect, which a navigation would refuse.
async function fetchPage() {
  const response = await fetch(`${PAGE}?${FOLDER}`, { cache: 'no-cache', signal: AbortSignal.timeout?.(MOST_PAGE_WAIT_MS) });
  const text = await response.text();
  if (!text.includes(FOLDER) || !text.includes('</html>')) {
    throw new Error(`${PAGE} is not of the version ${FOLDER}`);
  }
  return new Response(text, response);
}

async function keep(path) {
  const response = await (path === PAGE ? fetchPage() : fetch(path, { cache: 'no-cache', integrity: FILES[path] }));
  if (!response.ok) {
    throw new Error(`${path} could not be fetched (HTTP status ${response.status})`);
  }
  await (await caches.open(CACHE)).put(path, response);
}

async function keptOrFetched(path) {
  return await kept(path) ?? keep(path).then(() => kept(path));
}

// Of the catalogues, it fetches only those that an earlier version has kept.
async function install() {
  const earlier = [];
  for (const name of await ownCaches()) {
    earlier.push(...await (await caches.open(name)).keys());
  }
  const isNeeded = path => !path.endsWith('.mo') || earlier.some(({ url }) => url.endsWith(path.slice(FOLDER.length)));
  await Promise.all(Object.keys(FILES).filter(isNeeded).map(keep));
  await keep(PAGE);
  await self.skipWaiting();
}

// The last whole version stays too, for a tab that is still loading it. Only a whole one has the page.
async function activate() {
  let hasSpared = false;
  for (const cacheName of (await ownCaches()).filter(name => name !== CACHE).reverse()) {
    if (!hasSpared && await caches.match(SCOPE + PAGE, { cacheName, ignoreVary: true })) {
      hasSpared = true;
    } else {
      await caches.delete(cacheName);
    }
  }
  await self.clients.claim();
}

function answer(event) {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== 'GET' || !address.startsWith(SCOPE)) {
    return;
  }
  const path = address.slice(SCOPE.length) || PAGE;
  const orFetched = found => found.catch(() => null).then(response => response ?? fetch(event.request));
  if (path === PAGE) {
    event.respondWith(orFetched(kept(PAGE)));
    // A server's settings can change the page and its policy within one version.
    if (event.request.mode === 'navigate') {
      event.waitUntil(keep(PAGE).catch(() => {}));
    }
  } else if (path in FILES) {
    event.respondWith(orFetched(keptOrFetched(path)));
  } else if (/^game-[0-9a-f]+\//.test(path)) {
    event.respondWith(orFetched(caches.match(address, { ignoreVary: true })));
  }
}

// The page names its language, which on a first visit it has fetched before there was a worker.
function keepLanguage(event) {
  const path = `${FOLDER}/${event.data}.mo`;
  if (path in FILES) {
    event.waitUntil(keptOrFetched(path).catch(() => {}));
  }
}

self.addEventListener('install', event => event.waitUntil(install()));
self.addEventListener('activate', event => event.waitUntil(activate()));
self.addEventListener('fetch', answer);
self.addEventListener('message', keepLanguage);
