// Games that wait on this phone. Each is kept before it is sent and dropped only once the server
// has it; its token makes sending it twice harmless.

import { allKeys, keep, load, user } from "../site/storage.js";
import { csrfToken, reasonsOf, save } from "./server.js";
import { element, fill } from "./words.js";

const RETRY = 15000;
const MOST_UNFOLDED = 1;
const box = document.querySelector("#outbox");
const justSent = [];
let isSending = false;

export const queue = (token, entry) => keep(`outbox/${token}`, entry);
export const isQueued = (token) => Boolean(load(`outbox/${token}`));
export const unqueue = (token) => keep(`outbox/${token}`, null);

function waiting() {
  const prefix = `${user}/outbox/`;
  const tokens = allKeys()
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
  const entries = tokens.map((token) => ({ ...load(`outbox/${token}`), token }));
  return entries.filter((entry) => entry.fields).sort((a, b) => a.time - b.time);
}

async function sendAll() {
  if (isSending || !navigator.onLine) return;
  isSending = true;
  for (const entry of waiting().filter(({ state }) => state !== "refused")) {
    const answer = await save([...entry.fields, ["later", "yes"]]);
    if (load(`outbox/${entry.token}`)?.time !== entry.time) continue; // dealt with meanwhile
    if (answer.state === "saved") {
      unqueue(entry.token);
      justSent.push({ ...entry, state: "sent", url: answer.url });
      continue;
    }
    queue(entry.token, { ...entry, state: answer.state, reasons: reasonsOf(answer) });
    if (answer.state !== "refused") break; // the later games must not overtake this one
  }
  isSending = false;
  showOutbox();
}

// The server's own form shows what is wrong. The game stays here until that form is saved.
function openInForm(entry) {
  queue(entry.token, { ...entry, state: "waiting" });
  const form = element("form", {
    method: "post",
    action: document.body.dataset.save,
    hidden: true,
  });
  for (const [name, value] of [...entry.fields, ["csrfmiddlewaretoken", csrfToken()]]) {
    form.append(element("textarea", { name, value }));
  }
  document.body.append(form);
  form.submit();
}

function row(entry) {
  const item = box.querySelector("template").content.firstElementChild.cloneNode(true);
  const fields = Object.fromEntries(entry.fields);
  item.classList.add({ sent: "success", refused: "error" }[entry.state] ?? "waiting");
  item.querySelector("b").textContent = fill(
    box.dataset[fields.player ? "others" : "game"],
    fields,
  );
  item.querySelector("[data-reasons]").textContent = entry.reasons?.join(" ") ?? "";
  for (const part of item.querySelectorAll("[data-state]")) {
    if (!part.dataset.state.split(" ").includes(entry.state)) part.remove();
  }
  item.querySelector("[data-open]")?.setAttribute("href", entry.url);
  item.querySelector("[data-correct]")?.addEventListener("click", () => openInForm(entry));
  item.querySelector("[data-discard]")?.addEventListener("click", () => {
    if (confirm(box.dataset.discard)) unqueue(entry.token);
    showOutbox();
  });
  return item;
}

export function showOutbox() {
  const tracked = !document.querySelector("#field") && load("tracker");
  const underWay = tracked ? [{ fields: tracked.fields, state: "tracking" }] : [];
  const entries = [...underWay, ...justSent, ...waiting()];
  const shown = JSON.stringify(entries);
  if (shown === box.dataset.shown) return;
  box.dataset.shown = shown;
  // A whole evening's games would push the form off the screen. Those that need nothing are folded.
  const quiet = entries.filter(({ state }) => state === "waiting" || state === "sent");
  const folded = quiet.length > MOST_UNFOLDED ? quiet : [];
  const open = entries.filter((entry) => !folded.includes(entry));
  box.querySelector("[data-list]").replaceChildren(...open.map(row));
  box.querySelector("details > div").replaceChildren(...folded.map(row));
  box.querySelector("details").hidden = folded.length === 0;
  const counts = { waiting: quiet.length - justSent.length, sent: justSent.length };
  box.querySelector("summary").textContent = fill(box.dataset.several, counts);
  box.hidden = entries.length === 0;
}

export function watchOutbox() {
  if (!user) {
    // That something waits is all that a signed-out reader may learn.
    const isWaiting = allKeys().some((key) => key.includes("/outbox/"));
    box.hidden = box.querySelector("[data-signed-out]").hidden = !isWaiting;
    return;
  }
  showOutbox();
  sendAll();
  addEventListener("online", sendAll);
  addEventListener("storage", showOutbox);
  setInterval(sendAll, RETRY);
}
