// What the last games say about this one: two others in one tap, and the usual colours.

import { rulesOfForm } from "../rules.js";
import { pageData } from "../words.js";

const OPPOSITE = { red: "blue", blue: "red" };

function usualColour(first, second) {
  const usual = new Map(Object.entries(pageData("usual-colours")));
  const of = (name, against) => new Map(Object.entries(usual.get(name) ?? {})).get(against);
  const between = of(first, second);
  if (between !== undefined) return between;
  const own = of(first, "");
  const theirs = of(second, "");
  return own === theirs ? "" : own || OPPOSITE[theirs] || "";
}

function suggestColour(form) {
  const { player, opponent, colour } = form.elements;
  const first = player.value.trim() || form.dataset.me;
  const second = opponent.value.trim();
  const { hasColours } = rulesOfForm(pageData("rules"), form);
  const usual = second && hasColours ? usualColour(first, second) : "";
  for (const option of colour) option.checked = option.value === usual;
}

/** Call it before anything that draws the form's values, so that those are complete. */
export function followHabits(form) {
  if (!form.dataset.new) return;
  const { player, opponent, colour } = form.elements;
  const pairs = [...form.querySelectorAll("[data-player]")];
  const isChosen = ({ dataset }) =>
    dataset.player === player.value && dataset.opponent === opponent.value;
  // A colour that a rematch, a draft or the user has given stands.
  let isColourGiven = Boolean(colour.value || form.dataset.bound);

  function showPairs() {
    for (const chip of pairs) chip.ariaPressed = isChosen(chip);
  }
  form.addEventListener("click", ({ target }) => {
    const pair = target.closest("[data-player]");
    if (pair) {
      player.value = pair.dataset.player;
      opponent.value = pair.dataset.opponent;
      opponent.dispatchEvent(new Event("input", { bubbles: true }));
    } else if (target.closest("[data-fills=opponent]") && !player.closest("details").open) {
      player.value = ""; // a first player who is out of sight came from a pair
    }
  });
  form.addEventListener("input", ({ target }) => {
    if (target.name === "colour") isColourGiven = true;
    if (target === form) isColourGiven = Boolean(colour.value); // a script has filled it in
    const changesWhoOrWhat = ["player", "opponent", "ruleset"].includes(target.name);
    if (changesWhoOrWhat && !isColourGiven) suggestColour(form);
    showPairs();
  });
  if (!isColourGiven && !form.querySelector("#resumed:not([hidden])")) suggestColour(form);
  showPairs();
}
