// Each side's army: chosen with a tap, or else the one that this pair had in their last game.

import { pageData } from "../words.js";

const USUAL = ["", ""];

const form = document.querySelector("#game-form");
const section = form.querySelector("#armies");
const lastGames = new Map();
const chosen = new Map(); // for this game, by ruleset

const groups = () => [...section.querySelectorAll("[data-army-of]")];
const fieldOf = (group) => form.elements[group.dataset.armyOf];
const keyOf = (ruleset, names) => JSON.stringify([ruleset, ...names]).toLowerCase();

function remember({ ruleset, names, armies }) {
  lastGames.set(keyOf(ruleset, names), armies);
  lastGames.set(keyOf(ruleset, [...names].reverse()), [...armies].reverse());
}

function thisGame() {
  const { player, opponent, ruleset, token } = form.elements;
  return {
    token: token.value,
    ruleset: ruleset.value,
    names: [player.value.trim() || form.dataset.me, opponent.value.trim()],
    armies: groups().map((group) => fieldOf(group).value),
  };
}

const remembered = ({ ruleset, names }) => lastGames.get(keyOf(ruleset, names)) ?? USUAL;

function fillInArmies() {
  const game = thisGame();
  const armies = chosen.get(game.ruleset) ?? remembered(game);
  for (const [seat, group] of groups().entries()) fieldOf(group).value = armies[seat];
}

/** Returns the chip of the side's army. One without a name is offered only where it is in use. */
function drawChips(group, game) {
  const { value } = fieldOf(group);
  const inUse = [...game.armies, ...remembered(game)];
  for (const chip of group.querySelectorAll("[data-ruleset]")) {
    const isOffered = chip.dataset.key || inUse.includes(chip.value);
    chip.hidden = chip.dataset.ruleset !== game.ruleset || !isOffered;
  }
  const chips = [...group.querySelectorAll("button")];
  let pressed = chips.find((chip) => !chip.hidden && chip.value === value);
  if (!pressed) {
    // A draft can hold an army that has been changed or deleted since.
    pressed = group.querySelector("[data-unlisted]");
    Object.assign(pressed, { value, hidden: false });
  }
  for (const chip of chips) chip.ariaPressed = chip === pressed;
  return pressed;
}

function linkToEditor(group, { ruleset }) {
  const link = group.querySelector("a");
  const url = new URL(link.href);
  url.searchParams.set("ruleset", ruleset);
  url.searchParams.set("for", group.dataset.armyOf);
  url.searchParams.set("next", location.pathname + location.search);
  link.href = url;
}

function draw() {
  const game = thisGame();
  const unusual = [];
  for (const [seat, group] of groups().entries()) {
    const chip = drawChips(group, game);
    const words = [game.names[seat], chip.textContent.trim()];
    if (chip.value) unusual.push(words.filter(Boolean).join(": "));
    linkToEditor(group, game);
  }
  const summary = section.querySelector("[data-usual]");
  summary.textContent = unusual.join(" · ") || summary.dataset.usual;
  // A game is often saved without scrolling, and a remembered army must not go in unseen.
  for (const note of form.querySelectorAll("[data-armies-note]")) {
    note.textContent = unusual.join(" · ");
  }
}

function set(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** The editor comes back with the army that it made, and the side that it is for. */
function chooseTheArmyJustMade() {
  const said = new URLSearchParams(location.hash.slice(1));
  const group = groups().find(({ dataset }) => dataset.armyOf === said.get("for"));
  const chips = [...(group?.querySelectorAll("[data-key]") ?? [])];
  const chip = chips.find(({ dataset }) => dataset.key === said.get("made"));
  if (!chip) return;
  history.replaceState(null, "", location.pathname + location.search);
  set(form.elements.ruleset, chip.dataset.ruleset);
  set(fieldOf(group), chip.value);
  section.open = true;
}

/** Call it before anything that follows the armies. They change unasked only while `isOpen`. */
export function followArmies({ hasDraft, isOpen = () => true }) {
  pageData("last-armies").forEach(remember);
  let before = thisGame();
  const isRematch = new URLSearchParams(location.search).has("rematch");
  const isGiven = hasDraft || isRematch || form.dataset.bound || before.armies.some(Boolean);
  const isAsLastTime = String(before.armies) === String(remembered(before));
  if (isGiven && !isAsLastTime) chosen.set(before.ruleset, before.armies);
  if (isOpen()) fillInArmies();
  before = thisGame();

  section.addEventListener("click", ({ target }) => {
    const chip = target.closest("button");
    if (chip) set(fieldOf(chip.closest("[data-army-of]")), chip.value);
  });
  form.addEventListener("input", ({ target }) => {
    const game = thisGame();
    if (game.token !== before.token) {
      // Without a signal the page goes on to the next game, and the server has not heard of this.
      remember(before);
      chosen.clear();
    }
    if (section.contains(target)) chosen.set(game.ruleset, game.armies);
    else if (isOpen()) fillInArmies();
    before = thisGame();
    draw();
  });
  draw();
  queueMicrotask(chooseTheArmyJustMade); // once the page is ready to keep it in the draft
}
