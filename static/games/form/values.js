// A form's values as [name, value] pairs, which is how they are kept and sent.

import { newId } from "../drafts/store.js";
import { today } from "./today.js";

// These say who is asking and in which log, and that is up to the page.
const CONTROLS = "[name]:not(button, [name=csrfmiddlewaretoken], [name=log])";
const STAYS_FOR_NEXT_GAME =
  /^(ruleset|edition|house_rules|place|event|win_condition|flags_agreed|name_\d)$/;

export const fieldsOf = (form) =>
  [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");

/** A draft can hold a choice that the page no longer lists. A spare radio button stands for it. */
function keepUnlisted(spare, value) {
  const listed = [...spare.form.elements[spare.name]].filter((radio) => radio !== spare);
  if (value && !listed.some((radio) => radio.value === value)) {
    spare.value = value;
    spare.checked = true;
  } else {
    spare.checked = false;
  }
}

function setControl(control, values) {
  if (control.matches("[data-spare]")) {
    keepUnlisted(control, values[0]);
  } else if (control.matches("[type=radio], [type=checkbox]")) {
    control.checked = values.includes(control.value);
  } else {
    control.value = values[0] ?? "";
  }
}

/** Sets every field: one that `fields` lacks is emptied. */
export function restoreFields(form, fields) {
  const values = new URLSearchParams(fields);
  for (const control of form.querySelectorAll(CONTROLS)) {
    setControl(control, values.getAll(control.name));
  }
}

/** Sets only the fields that are given, which may come from another kind of form. */
export function fillIn(form, fields) {
  const values = new URLSearchParams(fields);
  for (const control of form.querySelectorAll(CONTROLS)) {
    const name = [control.name, control.dataset.carriedFrom].find((name) => values.has(name));
    if (name) setControl(control, values.getAll(name));
  }
}

/** A page may be old or kept offline, so a new game gets its date and token from here. */
export function startNewGame(form) {
  fillIn(form, { token: newId(), date: form.dataset.day ?? today() });
}

export function clearForNextGame(form) {
  const fields = fieldsOf(form);
  const { player, opponent = "" } = Object.fromEntries(fields);
  const staying = fields.filter(([name]) => STAYS_FOR_NEXT_GAME.test(name));
  // What a tournament's table gives is not the user's to type again.
  const given = fields.filter(([name]) => form.querySelector(`[data-given] [name="${name}"]`));
  restoreFields(form, staying);
  // Who keeps the score for others has two new names next; one's own opponent often stays.
  fillIn(form, { opponent: player ? "" : opponent, ending: "unknown", colour: "" });
  fillIn(form, given);
  startNewGame(form);
}

/** Has the page follow values that a script has set. It does not bubble, so it makes no draft. */
export const redraw = (form) => form.dispatchEvent(new Event("input"));
