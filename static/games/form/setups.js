// The user's own set-up: shows those that are for the form's army, and who has seen each.

import { allDrafts, isInOutbox } from "../drafts/store.js";
import { rulesOfForm } from "../rules.js";
import { verdictOf } from "../server.js";
import { fill, pageData } from "../words.js";
import { fillIn } from "./values.js";

const form = document.querySelector("#game-form");
const picker = form.querySelector("#setup-picker"); // the form for three or more has none
const spare = form.querySelector("#setup-picker [data-spare]");
const nameKey = (name) => name.toLowerCase().replace(/\s/g, "");
const checked = () => picker.querySelector(":checked");

/** The user's army and opponent, or null in a game of two others. */
function ownSide(description) {
  const { player, opponent } = form.elements;
  const names = [player.value.trim() || form.dataset.me, opponent.value.trim()];
  const seat = names.map(nameKey).indexOf(nameKey(form.dataset.me));
  if (seat < 0) return null;
  return { army: rulesOfForm(description, form).armies[seat], opponent: names[1 - seat] };
}

function isSameArmy(one, other) {
  const ranks = Object.keys({ ...one, ...other });
  return ranks.every((rank) => (one?.[rank] ?? 0) === (other?.[rank] ?? 0));
}

/** The days of the games with these squares that the server has not heard of yet. */
function daysInOutbox(squares, opponent) {
  const waiting = allDrafts().filter(isInOutbox);
  return waiting
    .filter((draft) => draft.action === form.getAttribute("action"))
    .map((draft) => Object.fromEntries(draft.fields))
    .filter((game) => squares.includes(game.setup) && nameKey(game.opponent) === nameKey(opponent))
    .map((game) => game.date);
}

function dayInWords(day) {
  const date = new Date(day);
  const isThisYear = date.getUTCFullYear() === new Date().getFullYear();
  const year = isThisYear ? undefined : "numeric";
  const language = document.documentElement.lang.replace(/^en$/, "en-GB");
  return date.toLocaleDateString(language, {
    day: "numeric",
    month: "long",
    year,
    timeZone: "UTC",
  });
}

function seenSentence(card, opponent, { seen, sentences }) {
  const squares = [...card.querySelectorAll("input")].map((radio) => radio.value);
  const known = seen[card.dataset.setup].find(([name]) => nameKey(name) === nameKey(opponent));
  const [name, times, lastDay] = known ?? [opponent, 0, null];
  const unsent = form.dataset.new ? daysInOutbox(squares, opponent) : [];
  const count = times + unsent.length;
  if (!count) return "";
  const last = [lastDay, ...unsent].filter(Boolean).sort().at(-1);
  const sentence = sentences[count === 1 ? "once" : "often"][last ? "dated" : "undated"];
  return fill(sentence, { name, count, day: last && dayInWords(last) });
}

function draw(description, sightings) {
  // The next game's empty form has no choice, nor has a draft from before there were set-ups.
  if (!checked()) {
    spare.value = "";
    const { initial } = picker.dataset;
    fillIn(form, { setup: initial, setup_at_first: initial });
  }
  const side = ownSide(description);
  let isAnyOffered = false;
  for (const group of picker.querySelectorAll("[data-army]")) {
    const fits = isSameArmy(JSON.parse(group.dataset.army), side?.army);
    // A choice that no longer fits stays in sight, until the user changes it or the army.
    group.hidden = !fits && !group.contains(checked());
    group.open = true;
    group.classList.toggle("misfit", !fits);
    isAnyOffered ||= fits;
  }
  spare.closest(".chip").hidden = !spare.value;
  picker.disabled = !side;
  picker.hidden =
    !side || !(isAnyOffered || checked().value || picker.contains(document.activeElement));
  for (const card of picker.querySelectorAll("[data-setup]")) {
    const sentence = side ? seenSentence(card, side.opponent, sightings) : "";
    card.querySelector("[data-seen]").textContent = sentence;
  }
}

/** What the server would refuse, for a phone that cannot ask it and for a game yet to be tracked. */
export function setupGap() {
  const isMisfit = !picker.disabled && picker.querySelector(".misfit :checked");
  return isMisfit ? verdictOf(picker.dataset.misfit, "setup") : null;
}

/** Call it after whatever fills in the players and the armies. */
export function followSetups() {
  const description = pageData("rules");
  const sightings = pageData("setup-sightings");
  form.addEventListener("input", () => draw(description, sightings));
  draw(description, sightings);
  const fold = checked().closest("details");
  if (fold) fold.open = true;
}
