// The forms that log or edit a finished game. They work without this, and the server judges it.

import { rulesFor, rulesOfForm } from "../rules.js";
import { pageData } from "../words.js";
import { followArmies } from "./armies.js";
import { keepScreenAwake } from "./awake.js";
import { keepDraft, openDraft } from "./draft.js";
import { enhanceFields } from "./fields.js";
import { checkAsOneGoes } from "./problems.js";
import { saveByOutbox } from "./saving.js";
import { followSetups, setupGap } from "./setups.js";
import { followToday } from "./today.js";
import { enhanceTray } from "./tray.js";
import { clearForNextGame, redraw } from "./values.js";

const form = document.querySelector("#game-form");
const description = pageData("rules");
const isNew = Boolean(form.dataset.new);
const isGameOfTwo = "opponent" in form.elements;
const trays = form.querySelectorAll("[data-tray]");

function rules() {
  return isGameOfTwo ? rulesOfForm(description, form) : rulesFor(description, "dvorak", []);
}

function rulesOfTray(tray) {
  const all = rules();
  return { ...all, army: all.armies[tray.dataset.tray === "captured" ? 1 : 0] };
}

function colourTrays() {
  const colour = form.elements.colour.value;
  for (const tray of trays) {
    const isRed = (colour === "red") === (tray.dataset.tray === "lost");
    tray.classList.toggle("red", Boolean(colour) && isRed);
    tray.classList.toggle("blue", Boolean(colour) && !isRed);
  }
}

/** What a draft has filled in must not be saved unseen. */
function unfoldFilledParts() {
  for (const part of form.querySelectorAll("details:not([data-summarised], [data-army])")) {
    const inputs = [...part.querySelectorAll("input[type=text], input:checked")];
    if (inputs.some((input) => input.value)) part.open = true;
  }
}

function onQueued() {
  if (isNew && !form.dataset.oneGame) {
    clearForNextGame(form);
    redraw(form);
  } else {
    form.hidden = true;
  }
}

const hasDraft = Boolean(openDraft());
if (isGameOfTwo) followArmies({ hasDraft });
unfoldFilledParts();
for (const tray of trays) enhanceTray(tray, () => rulesOfTray(tray));
if (isGameOfTwo) {
  enhanceFields(form);
  followSetups();
  form.addEventListener("input", colourTrays);
  colourTrays();
  checkAsOneGoes(form);
}
followToday(form, () => isNew);
// On the document, so that the form's own listeners have had their say.
document.addEventListener("input", ({ target }) => form.contains(target) && keepDraft());
saveByOutbox(form, { onQueued, findGap: isGameOfTwo ? setupGap : undefined });
if (isNew) keepScreenAwake();
