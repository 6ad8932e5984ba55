// The draft of the form on this page. It survives a reload, a closed browser and a dozing phone.

import { keepInTab, loadInTab } from "../../site/storage.js";
import { showOutbox } from "../drafts/outbox.js";
import { allDrafts, dropDraft, newId, readDraft, thisPage, writeDraft } from "../drafts/store.js";
import { upgradeOldDrafts } from "../drafts/upgrade.js";
import { showVerdict } from "./problems.js";
import { fieldsOf, fillIn, restoreFields, startNewGame } from "./values.js";

// An older draft is only offered, since whoever opens the form by then has another game in mind.
const RESUMED_WITHIN = 12 * 60 * 60 * 1000;

const form = document.querySelector("#game-form");
const resumed = form.querySelector("#resumed");
const query = new URLSearchParams(location.search);
const log = form.elements.log.value;
const tab = loadInTab("tab") ?? newId();
const origin = {
  form: log ? `${location.pathname}?log=${log}` : location.pathname,
  action: form.getAttribute("action"),
  link: query.get("rematch") ?? query.get("opponent") ?? "",
};
let id = null;

/** Null before anything is typed, and once another tab has taken the draft over. */
export function ownDraft() {
  const draft = id && readDraft(id);
  return draft?.page === thisPage ? draft : null;
}

function hold(draft) {
  id = draft.id;
  return writeDraft({ ...draft, tab, page: thisPage, isOpen: true });
}

/** Keeps the form as it stands, and says whether the browser could. */
export function keepDraft(changes = {}) {
  const before = ownDraft() ?? { id: newId(), link: origin.link, state: "unfinished" };
  // What is being corrected must not be sent halfway.
  const state = before.state === "failed" ? "refused" : before.state;
  const now = {
    form: origin.form,
    action: origin.action,
    fields: fieldsOf(form),
    time: Date.now(),
  };
  return hold({ ...before, ...now, state, ...changes });
}

/** The form goes on to another game, and the draft to the outbox. */
export function releaseDraft() {
  markOpen(false);
  id = null;
  resumed.hidden = true;
}

export function discardDraft() {
  dropDraft(ownDraft()?.id);
  releaseDraft();
}

export const isTakenOver = () => id !== null && !ownDraft();

function markOpen(isOpen) {
  const draft = ownDraft();
  if (draft) writeDraft({ ...draft, isOpen });
}

/** The one that a notice linked to; else this tab's own; else one that its tab has left. */
function draftToResume() {
  const drafts = allDrafts().filter((draft) => draft.form === origin.form);
  const asked = drafts.find((draft) => draft.id === query.get("draft"));
  if (asked && !["waiting", "signedOut"].includes(asked.state)) return asked;
  const begun = drafts.filter(({ state }) => state === "unfinished" || state === "tracking");
  const fitting = begun.filter(({ link }) => !origin.link || link === origin.link).reverse();
  const isRecent = ({ state, time }) => state === "tracking" || Date.now() - time < RESUMED_WITHIN;
  const own = fitting.find((draft) => draft.tab === tab);
  return own ?? fitting.find((draft) => !draft.isOpen && isRecent(draft));
}

function resume(draft) {
  hold(draft);
  restoreFields(form, draft.fields);
  resumed.hidden = draft.state !== "unfinished";
  if (draft.state === "refused" || draft.state === "failed") showVerdict(form, draft.verdict);
}

/** From the form for two to that for three or more, or from one log's form to another's. */
function carryOver(draft) {
  hold(draft);
  const typed = draft.fields.filter(([, value]) => value);
  fillIn(form, typed);
  keepDraft();
}

function fillForm() {
  if (form.dataset.new) startNewGame(form);
  // The server has not seen the address of a page that was kept offline. See `rematch_fragment`.
  if (form.dataset.kept) fillIn(form, location.hash.slice(1) || location.search);
  const carried = readDraft(query.get("carry"));
  if (carried?.form !== origin.form && ["unfinished", "refused"].includes(carried?.state)) {
    carryOver(carried);
  } else {
    const draft = draftToResume();
    if (draft) resume(draft);
  }
}

function takeDraftAlong({ currentTarget: link }) {
  if (!ownDraft()) return;
  const url = new URL(link.href);
  url.searchParams.set("carry", id);
  link.href = url;
}

/** Fills the form from the draft that belongs in it, and returns that draft if there is one. */
export function openDraft() {
  keepInTab("tab", tab);
  upgradeOldDrafts();
  if (!form.dataset.bound) fillForm();
  showOutbox();
  for (const link of form.querySelectorAll("[data-carries]")) {
    link.addEventListener("click", takeDraftAlong);
  }
  resumed.querySelector("button").addEventListener("click", () => {
    discardDraft();
    location.reload();
  });
  addEventListener("pagehide", () => markOpen(false));
  // Going back can bring the page out of the browser's memory, with a game that has moved on.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    if (form.inert || isTakenOver()) location.reload();
    else markOpen(true);
  });
  return ownDraft();
}
