// A round's page enters results without leaving its place, and keeps up with everyone else's.

import { post } from "../games/server.js";
import { ignoreSecondTap } from "../site/double_taps.js";
import "./clock.js";

const ASK_EVERY = 5000;
const PATIENCE = 10000;
const NEWS_TIME = 8000;
const STAGE = ".event-head > p"; // "7 players · Round 2 of 3"

const page = document.querySelector("#round");
const news = document.querySelector("#round-news");
const partsOf = (root) => [...root.querySelectorAll("[data-part]")];
const htmlOf = (root) => new Map(partsOf(root).map((part) => [part.id, part.outerHTML]));
const ownSeat = () => page.querySelector("#own-seat h2")?.textContent;

// As the server sent them, so that a part that the reader has unfolded does not count as changed.
let served = htmlOf(page);
let newsTimer;
// One request at a time, so that an older answer never replaces a newer one.
let queue = Promise.resolve();

function inTurn(task) {
  queue = queue.then(task);
  return queue;
}

function say(text) {
  news.textContent = text;
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => news.replaceChildren(), NEWS_TIME);
}

function renewParts(fresh, html) {
  const inView = (part) => part.getBoundingClientRect().top >= 0;
  const anchor = scrollY > 0 && [...page.querySelectorAll(".round-table")].find(inView)?.id;
  const topOfAnchor = () => document.getElementById(anchor).getBoundingClientRect().top;
  const top = anchor && topOfAnchor();
  for (const part of partsOf(fresh)) {
    if (html.get(part.id) !== served.get(part.id))
      document.getElementById(part.id).replaceWith(part);
  }
  if (anchor) scrollBy(0, topOfAnchor() - top);
}

function show(fresh) {
  const html = htmlOf(fresh);
  const focused = document.activeElement.closest("[data-part]")?.id;
  const seatBefore = ownSeat();
  const hasSameParts = String([...html.keys()]) === String([...served.keys()]);
  if (hasSameParts && fresh.dataset.number === page.dataset.number) renewParts(fresh, html);
  else page.replaceChildren(...fresh.children);
  served = html;
  Object.assign(page.dataset, fresh.dataset);
  if (focused && document.activeElement === document.body) {
    document.getElementById(focused)?.querySelector("a, button")?.focus({ preventScroll: true });
  }
  if (ownSeat() && ownSeat() !== seatBefore) say(ownSeat());
}

async function refresh() {
  const url = new URL(location.href);
  url.searchParams.set("seen", page.dataset.version);
  url.searchParams.set("copy", ""); // which leaves the messages of another tab alone
  try {
    const answer = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE) });
    if (answer.status !== 200) return;
    const sent = new DOMParser().parseFromString(await answer.text(), "text/html");
    const fresh = sent.querySelector("#round");
    if (!fresh) return;
    document.querySelector(STAGE).replaceWith(sent.querySelector(STAGE));
    show(fresh);
  } catch {
    // Without a connection the page stays as it is, and asks again later.
  }
}

function sendTap(event) {
  event.preventDefault();
  const { formAction, name, value } = event.submitter;
  const part = event.submitter.closest("[data-part]");
  if (part.ariaBusy) return;
  part.ariaBusy = "true";
  ignoreSecondTap();
  inTurn(async () => {
    const { status, body } = await post(formAction, [[name, value]]);
    if (status === 200) await refresh();
    if (status !== 200) say(status ? news.dataset.refused : news.dataset.unsent);
    else if (body?.message) say(body.message);
    part.ariaBusy = null;
  });
}

async function keepUp() {
  if (!document.hidden) await inTurn(refresh);
  setTimeout(keepUp, ASK_EVERY);
}

document.querySelector("#tap").addEventListener("submit", sendTap);
document.addEventListener("visibilitychange", () => document.hidden || inTurn(refresh));
setTimeout(keepUp, ASK_EVERY);
