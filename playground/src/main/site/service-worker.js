// Keeps one whole release of the site in a cache, and looks for a new one at each visit.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
/** A bad connection holds up a visit for no longer. */
const PATIENCE_MILLIS = 3000;
const NOT_FOUND = 404;

/** Other sites on this host may have caches too. */
const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(`${HOME} `));

/** @param {string} [kept] */
async function dropCaches(kept) {
  const others = (await ownCaches()).filter((name) => name !== kept);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/**
 * Fetches the host's release, unless it is here. `release.txt` has a checksum, and then the files.
 * @returns {Promise<void>}
 */
async function update() {
  const signal = AbortSignal.timeout(PATIENCE_MILLIS);
  const response = await fetch("release.txt", { cache: "no-store", signal });
  if (response.status === NOT_FOUND) {
    // Something else is served here now.
    await Promise.all([dropCaches(), worker.registration.unregister()]);
  } else if (response.ok) {
    const [checksum, ...files] = (await response.text()).trim().split(/\r?\n/);
    const name = `${HOME} ${checksum}`;
    const cache = await caches.open(name);
    if (!(await cache.match("index.html"))) {
      // This adds all or none.
      await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
    }
    await dropCaches(name);
  }
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "");
  const file = address === HOME ? `${HOME}index.html` : address;
  if (file === `${HOME}index.html`) {
    // Without a connection, the release that is here will do.
    await update().catch(() => {});
  }
  for (const cacheName of await ownCaches()) {
    const kept = await caches.match(file, { cacheName });
    if (kept) {
      return kept;
    }
  }
  return fetch(request);
}

worker.oninstall = (event) => event.waitUntil(update().then(() => worker.skipWaiting()));
worker.onactivate = (event) => event.waitUntil(worker.clients.claim());
worker.onfetch = (event) => event.respondWith(answer(event.request));
