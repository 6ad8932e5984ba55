// The quick log and the edit form. They work without this, and the server judges the game.

import { keep, load } from "../../site/storage.js";
import { rulesOfForm } from "../rules.js";
import { fieldsOf } from "../server.js";
import { pageData } from "../words.js";
import { keepScreenAwake, restoreFields } from "./drafts.js";
import { clearColour, enhanceFields, startNewGame } from "./fields.js";
import { checkAsOneGoes } from "./problems.js";
import { saveByOutbox } from "./saving.js";
import { enhanceTray } from "./tray.js";

const form = document.querySelector("#game-form");
const description = pageData("rules");
const resumed = form.querySelector("#resumed");
const draftName = `draft${form.elements.log.value}`;
const DRAFT_LIFE = 12 * 60 * 60 * 1000;
const changed = () => form.dispatchEvent(new Event("input"));

function colourTrays() {
  const colour = form.elements.colour.value;
  for (const tray of form.querySelectorAll("[data-tray]")) {
    const isRed = (colour === "red") === (tray.dataset.tray === "lost");
    tray.classList.toggle("red", Boolean(colour) && isRed);
    tray.classList.toggle("blue", Boolean(colour) && !isRed);
  }
}

function startAfresh() {
  // Not by reset(), which after a refusal would bring back what the server filled in.
  for (const input of form.querySelectorAll(
    "[data-tray] input, [name=result], [name=moves], [name=minutes], [name=notes]",
  )) {
    if (input.matches("[type=checkbox], [type=radio]")) input.checked = false;
    else input.value = "";
  }
  // Who keeps the score for others has two new names next; one's own opponent often stays.
  if (form.elements.player.value) form.elements.player.value = form.elements.opponent.value = "";
  form.elements.ending.value = "unknown";
  clearColour(form);
  startNewGame(form);
  changed();
  keep(draftName, null);
  resumed.hidden = true;
}

function resumeDraft() {
  const draft = load(draftName);
  // A link with an opponent or a rematch in it asks for a new game.
  if (!draft || /opponent|rematch/.test(location.search) || Date.now() - draft.time > DRAFT_LIFE)
    return startNewGame(form);
  restoreFields(form, draft.fields);
  resumed.hidden = false;
}

if (form.dataset.fresh) {
  resumeDraft();
  form.addEventListener("input", () =>
    keep(draftName, { fields: fieldsOf(form), time: Date.now() }),
  );
  resumed.querySelector("button").addEventListener("click", () => {
    keep(draftName, null);
    location.reload();
  });
}
if (form.dataset.new) {
  saveByOutbox(form, draftName, startAfresh);
  keepScreenAwake();
}
enhanceFields(form);
for (const tray of form.querySelectorAll("[data-tray]")) {
  enhanceTray(tray, () => rulesOfForm(description, form));
}
form.addEventListener("input", colourTrays);
colourTrays();
checkAsOneGoes(form);
