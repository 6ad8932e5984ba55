// What every page needs.

import { watchOutbox } from "../games/drafts/outbox.js";
import { watchWaitingSetups } from "../setups/editing/outbox.js";
import { guardAgainstDoubleTaps } from "./double_taps.js";
import { keep, load, user } from "./storage.js";

for (const input of document.querySelectorAll("[data-time-zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
}

// A refused form opens at its summary, which a screen reader then reads out.
document.querySelector("[data-focus]")?.focus();

for (const element of document.querySelectorAll("[data-with-script]")) element.hidden = false;
for (const element of document.querySelectorAll("[data-without-script]")) element.hidden = true;

// A choice that changes what a page shows applies at once, and the keyboard stays where it was.
const choices = [...document.querySelectorAll("[data-applies] :is(input, select)")];
const nameOf = ({ name, type, value }) => (type === "radio" ? `${name}=${value}` : name);
for (const choice of choices) {
  choice.addEventListener("change", () => {
    keep("choice", nameOf(choice));
    choice.form.toggleAttribute("data-sending", choice.type === "file"); // which can take a while
    choice.form.requestSubmit();
  });
}
if (choices.length) {
  choices.find((choice) => nameOf(choice) === load("choice"))?.focus();
  keep("choice", null);
}

// A screen reader announces what enters a status region, and not what was in it from the start.
const messages = document.querySelector(".messages");
setTimeout(() => messages?.replaceChildren(...messages.children), 100);

// Slow work shows its progress in place, since reloading the page would take the reader's focus.
async function followProgress(part) {
  const html = await fetch(location.href).then(
    (answer) => answer.ok && answer.text(),
    () => "",
  );
  const now =
    html && new DOMParser().parseFromString(html, "text/html").querySelector("[data-progress]");
  if (html && !now) return location.reload();
  if (now) part.replaceChildren(...now.children);
  setTimeout(followProgress, 2000, part);
}
const progress = document.querySelector("[data-progress]");
if (progress) followProgress(progress);

const HOUR = 60 * 60 * 1000;

// A tournament's table can be newer than the last copies.
async function isYetToBeKept() {
  const isWanted = document.querySelector("[data-wanted-offline]");
  return isWanted && !(await caches.match(location.pathname, { ignoreVary: true }));
}

// Browsers offer a service worker only on HTTPS and localhost. All else works without one.
async function prepareForNoSignal() {
  if (user) await navigator.serviceWorker.register(document.body.dataset.worker);
  const { active } = await navigator.serviceWorker.ready;
  // A message on the page follows a write, which may have changed the opponents and defaults.
  const isStale = messages || (await isYetToBeKept()) || Date.now() - load("copied") > HOUR;
  if (user && !isStale && (await caches.has(`pages ${user}`))) return;
  active.postMessage({ user });
  if (user) keep("copied", Date.now());
}

if (navigator.serviceWorker && user !== undefined) prepareForNoSignal().catch(() => {});
guardAgainstDoubleTaps();
watchOutbox();
watchWaitingSetups();
