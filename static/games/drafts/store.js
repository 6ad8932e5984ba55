// Every game that is on this device and not yet on the server is one draft:
//
//   version  of this schema
//   id       its own, so that no two tabs or forms write over each other
//   form     the address of the form that it opens in, with its log
//   action   where it is posted
//   fields   the form's [name, value] pairs
//   state    unfinished or tracking; after Save: waiting, failed, signedOut or refused
//   time     of its last change, or of Save
//   verdict  the server's errors and questions, if it gave any
//   tracker  the tracker's phase and strikes, if it is a tracked game
//   link     the rematch or opponent that the form was opened with
//   tab      the tab that had it last
//   page     the page that had it last, and `isOpen` until that page is left

import { everythingKept, keep, load, ownNames } from "../../site/storage.js";

const VERSION = 1;
const FOLDER = "drafts/";
const UNFINISHED_LIFE = 7 * 24 * 60 * 60 * 1000;

export function newId() {
  const random = crypto.getRandomValues(new Uint32Array(4));
  return [...random].map((part) => part.toString(16)).join("");
}

export const thisPage = newId();

export const isInOutbox = (draft) => ["waiting", "failed", "signedOut"].includes(draft.state);
export const isOpenHere = (draft) => draft.isOpen && draft.page === thisPage;

/** Null also for a draft of a later schema, which a page that was kept offline must leave alone. */
export function readDraft(id) {
  const draft = load(FOLDER + id);
  return draft?.version === VERSION ? draft : null;
}

/** Whether it was kept. */
export const writeDraft = (draft) => keep(FOLDER + draft.id, { ...draft, version: VERSION });

export const dropDraft = (id) => keep(FOLDER + id, null);

/** Oldest first. */
export function allDrafts() {
  const names = ownNames().filter((name) => name.startsWith(FOLDER));
  const drafts = names.map((name) => readDraft(name.slice(FOLDER.length)));
  return drafts.filter(Boolean).sort((a, b) => a.time - b.time);
}

/** A game that was saved or tracked is never dropped unasked. */
export function dropAbandonedDrafts() {
  for (const { id, state, time } of allDrafts()) {
    if (state === "unfinished" && Date.now() - time > UNFINISHED_LIFE) dropDraft(id);
  }
}

export function isAnybodysGameWaiting() {
  return everythingKept().some(({ owner, name }) => {
    if (name.startsWith("outbox/")) return true; // as 0.2.0 left it, until its owner signs in
    const draft = name.startsWith(FOLDER) && load(name, owner);
    return draft && (isInOutbox(draft) || draft.state === "refused");
  });
}
