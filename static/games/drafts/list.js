// The notices at the top of each page, about games that are on this device.

import { messagesOf } from "../server.js";
import { fill } from "../words.js";
import { allDrafts, dropDraft, isAnybodysGameWaiting, isInOutbox, isOpenHere } from "./store.js";

const MOST_UNFOLDED = 1;
const box = document.querySelector("#outbox");
const words = box.dataset;
let lastShown = "";

// Only the form that edits a game has the version of one.
const isEdit = (draft) => Boolean(new URLSearchParams(draft.fields).get("version"));

function nameOfGame(fields) {
  const names = fields.filter(([name, value]) => name.startsWith("name_") && value);
  if (names.length) return fill(words.party, { names: names.map(([, name]) => name).join(", ") });
  const values = Object.fromEntries(fields);
  if (!values.opponent) return words.nameless;
  return fill(values.player ? words.others : words.game, values);
}

function linkTo(draft) {
  if (draft.state === "sent") return draft.url;
  const url = new URL(draft.form, location);
  url.searchParams.set("draft", draft.id);
  return url;
}

function row(draft, redraw) {
  const item = box.querySelector("template").content.firstElementChild.cloneNode(true);
  item.classList.toggle("success", draft.state === "sent");
  item.classList.toggle("error", draft.state === "refused");
  for (const part of item.querySelectorAll("[data-state]")) {
    if (!part.dataset.state.split(" ").includes(draft.state)) part.remove();
  }
  const game = nameOfGame(draft.fields);
  item.querySelector("b").textContent = isEdit(draft) ? fill(words.edited, { game }) : game;
  if (draft.verdict) {
    const reasons = [...messagesOf(draft.verdict), ...draft.verdict.questions];
    item.querySelector("[data-reasons]")?.append(reasons.join(" "));
  }
  item.querySelector("[data-link]")?.setAttribute("href", linkTo(draft));
  item.querySelector("[data-correct]")?.addEventListener("click", () => {
    location.assign(linkTo(draft));
  });
  item.querySelector("[data-discard]")?.addEventListener("click", () => {
    if (confirm(isEdit(draft) ? words.discardEdit : words.discard)) dropDraft(draft.id);
    redraw();
  });
  return item;
}

/** A form that was only begun is of interest beside a form, and would nag anywhere else. */
function isWorthShowing(draft) {
  if (isOpenHere(draft)) return false;
  return draft.state !== "unfinished" || Boolean(document.querySelector("#game-form"));
}

function needsNoWord({ state, verdict }) {
  return state === "sent" || (state === "waiting" && !verdict);
}

export function showDrafts(sent) {
  const drafts = [...sent, ...allDrafts().filter(isWorthShowing)];
  const gist = ({ id, state, verdict, fields }) => [id, state, verdict, nameOfGame(fields)];
  const shown = JSON.stringify(drafts.map(gist));
  if (shown === lastShown) return; // or a screen reader would read it all again
  lastShown = shown;
  // A whole evening's games would push the form off the screen. So they are folded.
  const quiet = drafts.filter(needsNoWord);
  const folded = quiet.length > MOST_UNFOLDED ? quiet : [];
  const unfolded = drafts.filter((draft) => !folded.includes(draft));
  const rows = (some) => some.map((draft) => row(draft, () => showDrafts(sent)));
  box.querySelector("[data-list]").replaceChildren(...rows(unfolded));
  box.querySelector("[data-list]").hidden = unfolded.length === 0;
  box.querySelector("details > div").replaceChildren(...rows(folded));
  box.querySelector("details").hidden = folded.length === 0;
  const counts = { waiting: quiet.length - sent.length, sent: sent.length };
  box.querySelector("summary").textContent = fill(words.several, counts);
  box.querySelector("[data-warning]").hidden = !drafts.some(isInOutbox);
  box.hidden = drafts.length === 0;
}

/** That something waits is all that a signed-out reader may learn. */
export function showSignedOut() {
  box.querySelector("[data-signed-out]").hidden = false;
  box.hidden = !isAnybodysGameWaiting();
}
