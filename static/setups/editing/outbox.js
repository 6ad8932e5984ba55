// Set-ups that were saved without a signal. Any page sends them, oldest first. Each is dropped
// only once the server has it, and the server takes a second sending for the first.
//
//   version  of this schema
//   id       its own
//   action   where it is posted
//   fields   the form's [name, value] pairs
//   state    waiting, failed, signedOut or refused
//   reasons  why it was refused
//   time     of Save

import { newId } from "../../games/drafts/store.js";
import { messagesOf, save } from "../../games/server.js";
import { fill } from "../../games/words.js";
import { askToPersist, keep, load, ownNames } from "../../site/storage.js";

const VERSION = 1;
const FOLDER = "setups/waiting/";
const RETRY = 15000;
const box = document.querySelector("#waiting-setups");
const sent = [];
let isSending = false;
let lastShown = "[]";

export function readWaiting(id) {
  const item = load(FOLDER + id);
  return item?.version === VERSION ? item : null;
}

export const dropWaiting = (id) => keep(FOLDER + id, null);

function allWaiting() {
  const names = ownNames().filter((name) => name.startsWith(FOLDER));
  const items = names.map((name) => readWaiting(name.slice(FOLDER.length)));
  return items.filter(Boolean).sort((a, b) => a.time - b.time);
}

/** Whether it was kept. It takes the place of `id`, or of one that waits and is the very same. */
export function sendLater(action, fields, state, id = null) {
  const same = allWaiting().find(
    (other) => JSON.stringify([other.action, other.fields]) === JSON.stringify([action, fields]),
  );
  const item = { version: VERSION, id: id ?? same?.id ?? newId(), action, fields, state };
  if (!keep(FOLDER + item.id, { ...item, time: Date.now() })) return false;
  askToPersist();
  show();
  box.focus();
  return true;
}

/** As `save`. One that was deleted meanwhile can go to the `action` for a new one. */
export async function saveSetup(action, fields) {
  const { state, url, verdict, isGone } = await save(action, fields);
  if (isGone) return { state, reasons: [box.dataset.gone], action: box.dataset.new };
  return { state, url, reasons: verdict ? messagesOf(verdict) : [], action };
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  for (const item of allWaiting().filter(({ state }) => state !== "refused")) {
    const answer = await saveSetup(item.action, [...item.fields, ["later", "yes"]]);
    const isUntouched = readWaiting(item.id)?.time === item.time;
    const isSaved = answer.state === "saved";
    if (isSaved) sent.push({ ...item, ...answer });
    if (isUntouched) keep(FOLDER + item.id, isSaved ? null : { ...item, ...answer });
    if (answer.state === "waiting" || answer.state === "signedOut") break;
  }
  isSending = false;
  show();
}

function row({ id, action, fields, state, reasons = [], url }) {
  const notice = box.querySelector("template").content.firstElementChild.cloneNode(true);
  notice.classList.toggle("success", state === "saved");
  notice.classList.toggle("error", state === "refused");
  for (const part of notice.querySelectorAll("[data-state]")) {
    if (!part.dataset.state.split(" ").includes(state)) part.remove();
  }
  const { name } = Object.fromEntries(fields);
  const { named, nameless, discard } = box.dataset;
  notice.querySelector("b").textContent = name ? fill(named, { name }) : nameless;
  notice.querySelector("[data-reasons]")?.append(reasons.join(" "));
  notice.querySelector("[data-link]").href = url ?? `${action}?waiting=${id}`;
  notice.querySelector("button")?.addEventListener("click", () => {
    if (confirm(discard)) dropWaiting(id);
    show();
  });
  return notice;
}

function show() {
  const items = [...sent, ...allWaiting()];
  const shown = JSON.stringify(items.map(({ id, state, time }) => [id, state, time]));
  if (shown === lastShown) return; // or a screen reader would read it all again
  lastShown = shown;
  box.querySelector("[data-list]").replaceChildren(...items.map(row));
  box.hidden = items.length === 0;
}

export function watchWaitingSetups() {
  if (!box) return; // nobody is signed in
  show();
  sendAll();
  addEventListener("storage", show);
  addEventListener("online", sendAll);
  document.addEventListener("visibilitychange", () => document.hidden || sendAll());
  setInterval(sendAll, RETRY);
}
