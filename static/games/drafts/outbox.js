// Sends the drafts that wait. Each is dropped only once the server has it, and the server takes
// a second sending for the first.

import { keepInTab, loadInTab, user } from "../../site/storage.js";
import { save } from "../server.js";
import { showDrafts, showSignedOut } from "./list.js";
import { addressPhotos, sendWaitingPhotos } from "./photos.js";
import {
  allDrafts,
  dropAbandonedDrafts,
  dropDraft,
  isInOutbox,
  isOpenHere,
  readDraft,
  writeDraft,
} from "./store.js";
import { upgradeOldDrafts } from "./upgrade.js";

const RETRY = 15000;
const sent = loadInTab("sent") ?? [];
let isSending = false;
let isSendingPhotos = false;
let isInUse = false;
let wereWaiting = [];

const waiting = () => allDrafts().filter((draft) => isInOutbox(draft) && !isOpenHere(draft));

/** Resolves to the state that the draft is then in. */
async function send(draft) {
  const answer = await save(draft.action, [...draft.fields, ["later", "yes"]]);
  if (answer.state === "saved") await addressPhotos(draft.id, answer.url);
  const now = readDraft(draft.id);
  const isUntouched = now?.time === draft.time && isInOutbox(now);
  if (answer.state === "saved") {
    if (isUntouched) dropDraft(draft.id);
    sent.push({ ...draft, state: "sent", url: answer.url });
  } else if (isUntouched) {
    // The game of a club that one has left can still be opened in one's own log.
    const form = answer.isGone ? now.form.split("?")[0] : now.form;
    writeDraft({ ...now, form, state: answer.state, verdict: answer.verdict });
  }
  return answer.state;
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  for (const { id } of waiting()) {
    const draft = readDraft(id);
    if (!draft || !isInOutbox(draft)) continue; // dealt with meanwhile
    const state = await send(draft);
    // Later games keep their place behind this one, unless the fault may be in this one alone.
    if (state === "waiting" || state === "signedOut") break;
  }
  isSending = false;
  showOutbox();
  await sendPhotos();
}

/** Apart from the games, so that a large photo holds up none of them. */
async function sendPhotos() {
  if (isSendingPhotos) return;
  isSendingPhotos = true;
  const games = await sendWaitingPhotos();
  isSendingPhotos = false;
  if (games.includes(location.pathname) && !isInUse) location.reload();
}

/** A page of games or figures is out of date once a game that waited has reached the server. */
function isPageStale() {
  const hasLeft = wereWaiting.some(({ id }) => !readDraft(id));
  return hasLeft && document.querySelector("main").hasAttribute("data-shows-games");
}

export function showOutbox() {
  if (isSending) return showDrafts(sent);
  if (isPageStale() && !isInUse) {
    keepInTab("sent", sent);
    location.reload();
  } else {
    showDrafts(sent);
  }
  wereWaiting = waiting();
}

/** A reload would undo what the reader has typed, or call off a link that they have tapped. */
function noteUse({ type, target }) {
  if (type !== "click" || target.closest("a[href]")) isInUse = true;
}

export function watchOutbox() {
  if (!user) return showSignedOut();
  keepInTab("sent", null);
  upgradeOldDrafts();
  dropAbandonedDrafts();
  showOutbox();
  sendAll();
  for (const type of ["click", "input", "submit"]) addEventListener(type, noteUse);
  addEventListener("storage", showOutbox);
  // These only hint that it is worth a try. A browser's word on being online is not reliable.
  addEventListener("online", sendAll);
  document.addEventListener("visibilitychange", () => document.hidden || sendAll());
  setInterval(sendAll, RETRY);
}
