// The email that is being written outlasts a reload, and the page's other forms.

import { keepInTab, loadInTab } from "../site/storage.js";

const form = document.querySelector("#email");
const { to, line } = form.elements;
const draftName = `email ${location.pathname}`;
let isSent = false;

form.addEventListener("submit", ({ submitter }) => {
  isSent = true;
  if (submitter) submitter.disabled = true;
});

// The addresses are other people's, so they are kept in this tab alone, and go with it.
addEventListener("pagehide", () => {
  const isWorthKeeping = !isSent && (to.value || line.value);
  keepInTab(draftName, isWorthKeeping ? { to: to.value, line: line.value } : null);
});

const draft = loadInTab(draftName);
if (draft) {
  to.value ||= draft.to;
  line.value ||= draft.line;
}
