// The wall keeps itself up to date, and goes on showing what it has while there is no connection.

import { ignoreSecondTap } from "../site/double_taps.js";
import { setClock } from "./clock.js";
import { keepingPlaces, turnPages } from "./wall_lists.js";

const INTERVAL = 5000;
const PATIENCE = 10000;

const wall = document.querySelector(".wall");
const offline = wall.querySelector(".wall-offline");
let latestRequest = 0;

/** Resolves to null if no answer came. */
async function ask(url, options) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE);
  try {
    const response = await fetch(url, { redirect: "manual", signal: giveUp.signal, ...options });
    const isRedirect = response.type === "opaqueredirect";
    const html = response.ok ? (await response.json()).html : null;
    return { status: response.status, isRedirect, html };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

async function refresh() {
  const request = ++latestRequest;
  const url = new URL(wall.dataset.source, location.href);
  url.searchParams.set("version", wall.querySelector(".wall-panels").dataset.version);
  const answer = await ask(url);
  if (request !== latestRequest) return;
  // The reader was signed out, or the link or the event is gone. The page itself says which.
  if (answer?.isRedirect || [404, 410].includes(answer?.status)) return location.reload();
  offline.hidden = Boolean(answer?.html);
  if (answer?.html) show(new DOMParser().parseFromString(answer.html, "text/html"));
}

function show(fresh) {
  const freshClock = fresh.querySelector("[data-left]");
  const focused = wall.querySelector(".round-clock :focus");
  for (const part of [".wall-heading", ".wall-panels", ".wall-corner"]) {
    const shown = wall.querySelector(part);
    const sent = fresh.querySelector(part);
    if (sent && sent.dataset.version !== shown.dataset.version) {
      keepingPlaces(wall, () => shown.replaceWith(sent));
    }
  }
  if (freshClock) setClock(wall.querySelector("[data-left]"), freshClock);
  if (focused && !focused.isConnected) wall.querySelector(".clock-toggle")?.focus();
}

async function keepRefreshing() {
  try {
    if (!document.hidden) await refresh();
  } finally {
    setTimeout(keepRefreshing, INTERVAL);
  }
}

// Loading the page again would end the full screen.
async function sendInPlace(event) {
  if (!event.target.closest(".round-clock")) return;
  event.preventDefault();
  ignoreSecondTap();
  const body = new URLSearchParams(new FormData(event.target));
  const answer = await ask(event.submitter.formAction, { method: "POST", body });
  if (answer?.status === 403)
    location.reload(); // the form's token is out of date
  else await refresh();
}

function keepScreenOn() {
  if (document.fullscreenElement) navigator.wakeLock?.request("screen").catch(() => {});
}

const enlarge = wall.querySelector(".wall-enlarge");
enlarge.hidden = !document.fullscreenEnabled;
enlarge.addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : wall.requestFullscreen(),
);
document.addEventListener("fullscreenchange", keepScreenOn);
document.addEventListener("visibilitychange", keepScreenOn);
turnPages(wall);

if (wall.dataset.source) {
  wall.addEventListener("submit", sendInPlace);
  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  setTimeout(keepRefreshing, INTERVAL);
}
