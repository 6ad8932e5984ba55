// The service worker. It keeps the files and pages that logging a game needs without a signal.

const { files, fallback } = self.settings;
const PATIENCE = 4000; // on a poor connection, a kept page is better than a long wait

async function keepFiles() {
  const cache = await caches.open("files");
  await cache.addAll(files);
  await cache.put(fallback, await fetch(fallback, { credentials: "omit" }));
}

// A user's pages hold their opponents' names, so they go as soon as that user does.
async function keepPagesOf(user) {
  const name = `pages ${user}`;
  for (const other of await caches.keys()) {
    if (other.startsWith("pages") && other !== name) await caches.delete(other);
  }
  const index = user && (await copyOf(fallback, user));
  if (!index) return;
  const cache = await caches.open(name);
  const pages = index.headers.get("Offline-Pages").split(" ");
  for (const page of pages) {
    const copy = await copyOf(page, user);
    if (copy) await cache.put(page, copy);
  }
  for (const request of await cache.keys()) {
    if (![...pages, fallback].includes(pageOf(request))) await cache.delete(request);
  }
  await cache.put(fallback, index);
}

async function copyOf(page, user) {
  const response = await fetch(`${page}${page.includes("?") ? "&" : "?"}copy`, {
    redirect: "manual",
  });
  const isTheirs = response.ok && (await response.clone().text()).includes(`data-user="${user}"`);
  return isTheirs && response;
}

// One log's form must not stand in for another's.
function pageOf(request) {
  const { pathname, searchParams } = new URL(request.url);
  return searchParams.get("log") ? `${pathname}?log=${searchParams.get("log")}` : pathname;
}

async function keptPage(path) {
  const name = (await caches.keys()).find((key) => key.startsWith("pages"));
  return name && (await caches.open(name)).match(path, { ignoreVary: true });
}

// Only the server knows who played, unless the link says so after its "#".
function needsServer(request) {
  const { searchParams, hash } = new URL(request.url);
  return searchParams.has("rematch") && !hash;
}

async function navigate(request) {
  const kept = await keptPage(pageOf(request));
  const fresh = fetch(request);
  try {
    const mayStandIn = kept && !needsServer(request);
    const late = new Promise((resolve) => mayStandIn && setTimeout(resolve, PATIENCE, kept));
    const response = await Promise.race([fresh, late]);
    return response.status >= 500 && kept ? kept : response;
  } catch {
    return kept ?? (await keptPage(fallback)) ?? caches.match(fallback, { ignoreVary: true });
  }
}

async function dropOldFiles() {
  const cache = await caches.open("files");
  for (const request of await cache.keys()) {
    if (![...files, fallback].includes(new URL(request.url).pathname)) await cache.delete(request);
  }
}

self.addEventListener("install", (event) =>
  event.waitUntil(keepFiles().then(() => self.skipWaiting())),
);

self.addEventListener("activate", (event) => {
  // Kept pages name the old files, so they are fetched again before those go.
  const renew = async () => {
    await self.clients.claim();
    const name = (await caches.keys()).find((key) => key.startsWith("pages"));
    if (name) await keepPagesOf(name.slice("pages ".length));
    await dropOldFiles();
  };
  event.waitUntil(renew().catch(() => {}));
});

self.addEventListener("message", (event) =>
  event.waitUntil(keepPagesOf(event.data.user).catch(() => {})),
);

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    event.respondWith(navigate(request));
  } else if (request.url.includes("/static/")) {
    event.respondWith(
      caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)),
    );
  }
});
