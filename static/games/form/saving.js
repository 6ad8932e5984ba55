// Save: the game is kept on the device first, and waits in the outbox if the server does not get it.

import { ignoreSecondTap } from "../../site/double_taps.js";
import { askToPersist } from "../../site/storage.js";
import { showOutbox } from "../drafts/outbox.js";
import { save, verdictOf } from "../server.js";
import { discardDraft, keepDraft, ownDraft, releaseDraft } from "./draft.js";
import { keepAnswer } from "./misspelling.js";
import { clearPhotos, enhancePhotos, keepPhotos, sendPhotos } from "./photos.js";
import { clearVerdict, showConflict, showVerdict } from "./problems.js";
import { fieldsOf } from "./values.js";

/** What the server may be in no position to say: it is away, or would get an empty date. */
function gapIn(form) {
  if (form.elements.date.validity.badInput) return verdictOf(form.dataset.halfDate, "date");
  const isEmpty = (name) => !form.elements[name].value.trim();
  if (form.dataset.required.split(" ").some(isEmpty)) return verdictOf(form.dataset.incomplete);
  return null;
}

/** `onQueued` takes the game off the page when it has to wait. `findGap` can hold it back. */
export function saveByOutbox(form, { onQueued, findGap }) {
  function queue({ state, verdict }) {
    keepDraft({ state, verdict });
    releaseDraft();
    askToPersist();
    clearVerdict(form);
    clearPhotos();
    onQueued();
    scrollTo(0, 0);
  }

  async function send() {
    const isKept = keepDraft();
    const stateBefore = ownDraft()?.state;
    keepDraft({ state: "waiting", verdict: undefined });
    form.inert = true;
    await keepPhotos();
    const answer = await save(form.getAttribute("action"), fieldsOf(form));
    if (answer.state === "saved") {
      await sendPhotos(answer.url);
      discardDraft();
      return location.assign(answer.url);
    }
    form.inert = false;
    ignoreSecondTap(); // which would say yes to a question, or save the next game's empty form
    if (answer.state === "refused") {
      if (answer.conflict) showConflict(form, answer.conflict);
      else showVerdict(form, answer.verdict);
      keepDraft({ state: stateBefore, verdict: answer.verdict });
    } else if (isKept) {
      queue(answer);
    } else {
      showVerdict(form, verdictOf(form.dataset.notKept));
    }
    showOutbox();
  }

  enhancePhotos();
  form.noValidate = true; // without this script, it is the browser that refuses half a date
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (form.inert) return;
    keepAnswer(form, event.submitter);
    const gap = findGap?.() ?? gapIn(form);
    if (gap) showVerdict(form, gap);
    else send();
  });
}
