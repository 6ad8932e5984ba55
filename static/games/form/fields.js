// Conveniences on the fields that the quick log, the tracker and the edit form share.

import { fill } from "../words.js";
import { followHabits } from "./habits.js";
import { today } from "./today.js";

function showChosenPlayers(form) {
  for (const chip of form.querySelectorAll("[data-fills]")) {
    const { player, [chip.dataset.fills]: field } = form.elements;
    const isPairChosen =
      field !== form.elements.edition && player.value && !player.closest("details").open;
    chip.ariaPressed = chip.value === field.value && !isPairChosen;
  }
}

// In two other people's game, "I won" becomes "Kim won".
function showWhoIsMeant(form) {
  const values = {
    first: form.elements.player.value.trim(),
    second: form.elements.opponent.value.trim(),
  };
  for (const label of form.querySelectorAll("[data-others]")) {
    label.dataset.own ??= label.textContent;
    label.textContent = values.first ? fill(label.dataset.others, values) : label.dataset.own;
  }
}

function showSetting(form) {
  const { date, ruleset, edition, place, event } = form.elements;
  const summary = form.querySelector("[data-setting]");
  const format = { dateStyle: "medium", timeZone: "UTC" };
  const day = date.valueAsDate?.toLocaleDateString(document.documentElement.lang, format);
  const houseRules = [...form.querySelectorAll("[name=house_rules]:checked")];
  const words = [
    date.value === today() ? summary.dataset.today : day,
    (ruleset.value === "other" && edition.value.trim()) || ruleset.selectedOptions[0].text,
    ...houseRules.map((input) => input.dataset.name),
    place.value,
    event.value,
  ];
  summary.textContent = words.filter(Boolean).join(" · ");
}

function dropEndingThatNoLongerFits(form) {
  const misfit = form.elements.result.value === "draw" ? ".won" : ".drawn";
  if (form.querySelector(`${misfit} :checked`)) form.elements.ending.value = "unknown";
}

export function enhanceFields(form) {
  function show() {
    showChosenPlayers(form);
    showWhoIsMeant(form);
    showSetting(form);
  }
  followHabits(form);
  form.addEventListener("click", ({ target }) => {
    const chip = target.closest("[data-fills]");
    if (!chip) return;
    const field = form.elements[chip.dataset.fills];
    field.value = chip.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
  form.addEventListener("input", ({ target }) => {
    if (target.name === "result") dropEndingThatNoLongerFits(form);
    show();
  });
  show();
}
