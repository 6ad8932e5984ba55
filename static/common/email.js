// The email that is being written outlasts a reload, and the page's other forms.

import { user } from "../site/storage.js";

const form = document.querySelector("#email");
const { to, line } = form.elements;
const draftName = `${user}/email ${location.pathname}`;
let isSent = false;

// The addresses are other people's, so they are kept in this tab alone, and go with it.
function keepDraft() {
  if (isSent || !(to.value || line.value)) return;
  sessionStorage.setItem(draftName, JSON.stringify({ to: to.value, line: line.value }));
}

function restoreDraft() {
  const draft = JSON.parse(sessionStorage.getItem(draftName));
  sessionStorage.removeItem(draftName);
  if (!draft) return;
  to.value ||= draft.to;
  line.value ||= draft.line;
}

form.addEventListener("submit", ({ submitter }) => {
  isSent = true;
  if (submitter) submitter.disabled = true;
});

try {
  restoreDraft();
  addEventListener("pagehide", keepDraft);
} catch {
  // Storage is switched off in this browser.
}
