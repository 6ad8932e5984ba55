// The page around the editor: it keeps work in progress, and saves also without a signal.

import "../../games/setups/editor.js";
import { element } from "../../games/words.js";
import { keep, load } from "../../site/storage.js";
import { dropWaiting, readWaiting, saveSetup, sendLater } from "./outbox.js";

const VERSION = 1;
const NAMES = ["army", "setup", "name", "notes"];

const form = document.querySelector("#setup-form");
const refusal = document.querySelector("#refusal");
const resumed = document.querySelector("#resumed");
let waitingId = new URLSearchParams(location.search).get("waiting");
// A new set-up, a copy of each other one and each edit have a draft of their own.
const draftName = `setups/drafts/${location.pathname}${waitingId ?? ""}`;
let action = form.getAttribute("action");

const fieldsNow = () => NAMES.map((name) => [name, form.elements[name].value]);

function putInForm(fields) {
  for (const [name, value] of fields) form.elements[name].value = value;
  const { army, setup } = form.elements;
  if (army.selectedIndex < 0) army.selectedIndex = 0; // that army was deleted meanwhile
  setup.dispatchEvent(new Event("change"));
}

const waiting = readWaiting(waitingId);
if (waiting) putInForm(waiting.fields);
const atFirst = fieldsNow();

function keepDraft() {
  const fields = fieldsNow();
  const isChanged = JSON.stringify(fields) !== JSON.stringify(atFirst);
  keep(draftName, isChanged ? { version: VERSION, fields } : null);
}

function dropDraft() {
  keep(draftName, null);
  resumed.hidden = true;
}

function refuse(reasons) {
  const lines = reasons.map((textContent) => element("li", { textContent }));
  refusal.querySelector("ul").replaceChildren(...lines);
  refusal.hidden = false;
  refusal.focus();
}

async function onSave(event) {
  event.preventDefault();
  const fields = fieldsNow();
  refusal.hidden = true;
  form.inert = true;
  const answer = await saveSetup(action, fields);
  form.inert = false;
  action = answer.action;
  if (answer.state === "saved") {
    dropDraft();
    dropWaiting(waitingId);
    location.assign(answer.url);
  } else if (answer.state === "refused") {
    refuse(answer.reasons);
  } else if (!form.querySelector("[data-setup-editor][data-is-finished]")) {
    const surplus = [...form.querySelectorAll("ul[data-surplus] li")].map((li) => li.textContent);
    refuse(surplus.length ? surplus : [form.dataset.unfinished]);
  } else if (sendLater(action, fields, answer.state, waitingId)) {
    waitingId = null;
    dropDraft();
  } else {
    refuse([form.dataset.notKept]);
  }
}

const draft = load(draftName);
if (draft?.version === VERSION && !("bound" in form.dataset)) {
  putInForm(draft.fields);
  resumed.hidden = false;
}

resumed.querySelector("button").addEventListener("click", () => {
  putInForm(atFirst);
  dropDraft();
  form.elements.army.focus();
});
form.addEventListener("input", keepDraft);
form.addEventListener("submit", onSave);
