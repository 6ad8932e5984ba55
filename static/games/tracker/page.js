// The live tracker: one page that sets a game up, follows it and saves it, with or without a signal.

import { ignoreSecondTap } from "../../site/double_taps.js";
import { showOutbox } from "../drafts/outbox.js";
import { followArmies } from "../form/armies.js";
import { keepScreenAwake } from "../form/awake.js";
import { discardDraft, isTakenOver, keepDraft, openDraft, releaseDraft } from "../form/draft.js";
import { enhanceFields } from "../form/fields.js";
import { clearPhotos } from "../form/photos.js";
import { clearVerdict, showVerdict } from "../form/problems.js";
import { saveByOutbox } from "../form/saving.js";
import { followSetups, setupGap } from "../form/setups.js";
import { followToday } from "../form/today.js";
import { clearForNextGame, fillIn, redraw } from "../form/values.js";
import { rulesOfForm } from "../rules.js";
import { verdictOf } from "../server.js";
import { pageData } from "../words.js";
import { toggleChance } from "./chance_bar.js";
import { outcome, position } from "./position.js";
import { drawField, drawUnknownPieces } from "./view.js";

const form = document.querySelector("#game-form");
const description = pageData("rules");
const rules = () => rulesOfForm(description, form);
const newGame = () => ({
  phase: "setup",
  events: [],
  filledIn: {}, // by a strike's place: its hidden defender, as named at the end
  revealed: {}, // by a rescue's place: the place of the strike whose hidden defender it showed
  proposed: {}, // the end and the minutes that Finish last filled in
});

const draft = openDraft();
let game = { ...newGame(), ...draft?.tracker };
let chosen = null; // the piece that struck, or the side that rescues

function view() {
  const colour = form.elements.colour.value;
  return {
    ...game,
    chosen,
    rules: rules(),
    names: [
      form.elements.player.value.trim() || form.dataset.me,
      form.elements.opponent.value.trim(),
    ],
    colours: [colour, { red: "blue", blue: "red" }[colour]],
  };
}

function remember() {
  const strikes = game.events.map((event, index) =>
    event.defender === null ? { ...event, defender: game.filledIn[index] || null } : event,
  );
  form.elements.strikes.value = JSON.stringify(strikes);
  keepDraft(game.phase === "setup" ? {} : { state: "tracking", tracker: game });
}

function draw() {
  for (const part of document.querySelectorAll("[data-phase]")) {
    part.hidden = !part.dataset.phase.split(" ").includes(game.phase);
  }
  if (game.phase === "play") drawField(view());
  if (game.phase === "finish") {
    drawUnknownPieces(view(), (index, rank) => {
      game.filledIn[index] = rank;
    });
  }
}

function enter(phase) {
  game.phase = phase;
  clearVerdict(form);
  form.querySelector("#resumed").hidden = true;
  ignoreSecondTap();
  redraw(form);
  draw();
  document.querySelector(`[data-phase~=${phase}] [data-start-here]`).focus();
  scrollTo(0, 0);
}

function add(event) {
  game.events.push(event);
  game.ended = Date.now();
  chosen = null;
}

function rescue(side, rank) {
  const army = position(game.events, rules())[side];
  // A piece that fell unseen shows itself by coming back.
  if (!army.lost[rank]) {
    const strike = army.unknown.find((unknown) => army.couldBe(unknown).includes(rank));
    strike.defender = rank;
    game.revealed[game.events.length] = game.events.indexOf(strike);
  }
  add({ side, rescued: rank });
}

function tap(side, rank) {
  if (chosen?.isRescue) rescue(side, rank);
  else if (chosen && chosen.side !== side) {
    add({
      side: chosen.side,
      attacker: chosen.rank,
      defender: rank,
      result: rules().resolve(chosen.rank, rank),
    });
  } else chosen = chosen?.rank === rank ? null : { side, rank };
}

function strikeHidden(result) {
  const strike = { side: chosen.side, attacker: chosen.rank, result };
  const possible = position(game.events, rules())[1 - chosen.side].couldBe(strike);
  add({ ...strike, defender: possible.length === 1 ? possible[0] : null });
}

function undo() {
  if (chosen) {
    chosen = null;
    return;
  }
  game.events.pop();
  const place = game.events.length;
  if (place in game.revealed) game.events[game.revealed[place]].defender = null;
  delete game.revealed[place];
  delete game.filledIn[place];
}

function start() {
  if (!form.elements.opponent.value.trim()) {
    return showVerdict(form, verdictOf(form.dataset.noOpponent, "opponent"));
  }
  if (!rules().hasPieces) {
    return showVerdict(form, verdictOf(pageData("words").noPieces, "ruleset"));
  }
  const misfit = setupGap();
  if (misfit) return showVerdict(form, misfit);
  // What the other kind of game left behind would have the strikes refused at the very end.
  if (!rules().hasColours) fillIn(form, { colour: "" });
  const misfits = rules().army ? ".for-cards input" : ".for-board input";
  for (const input of form.querySelectorAll(misfits)) input.checked = false;
  game = { ...newGame(), started: Date.now() };
  enter("play");
  remember();
}

function proposeResult(end) {
  const result = end ? (["win", "loss"][end.winner] ?? "draw") : "";
  fillIn(form, { result, ending: end?.ending ?? "unknown" });
}

/** Fills in what the strikes say. What the user made of that stays, unless they say otherwise now. */
function finish() {
  const end = outcome(position(game.events, rules()), rules());
  if (JSON.stringify(end) !== JSON.stringify(game.proposed.end ?? null)) proposeResult(end);
  const elapsed = (end ? game.ended : Date.now()) - game.started;
  const minutes = String(Math.max(1, Math.round(elapsed / 60000)));
  const isUntouched = form.elements.minutes.value === (game.proposed.minutes ?? "");
  if (isUntouched) fillIn(form, { minutes });
  game.proposed = { end, minutes };
  enter("finish");
}

function unnamedPieces() {
  const choices = [...form.querySelectorAll("#unknown-pieces select")];
  return choices.some(({ value }) => !value) ? verdictOf(form.dataset.unnamed) : null;
}

function setUpNextGame() {
  game = newGame();
  chosen = null;
  clearForNextGame(form);
  enter("setup");
}

function onQueued() {
  setUpNextGame();
  form.hidden = Boolean(form.dataset.oneGame);
}

function abandon() {
  discardDraft();
  clearPhotos();
  setUpNextGame();
}

function act(button) {
  const side = Number(button.closest("[data-side]")?.dataset.side);
  const data = button.dataset;
  if (data.rank) tap(side, data.rank);
  else if (data.result) strikeHidden(data.result);
  else if ("rescue" in data)
    chosen = chosen?.isRescue && chosen.side === side ? null : { side, isRescue: true };
  else if ("undo" in data) undo();
  else if ("chanceToggle" in data) toggleChance();
  else if ("start" in data) start();
  else if ("finish" in data) finish();
  else if ("resume" in data) enter("play");
  else if ("abandon" in data && confirm(data.abandon)) abandon();
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button]:not([data-fills])");
  if (!button || form.inert || button.ariaDisabled === "true") return;
  act(button);
  if (game.phase !== "setup") remember();
  draw();
  // A button that goes away once it is used would take the keyboard's focus with it.
  if (button.closest("#field [hidden]")) form.querySelector("[data-prompt]").focus();
});
// On the document, so that the form's own listeners have had their say.
document.addEventListener("input", ({ target }) => form.contains(target) && remember());
// Enter in a field of the set-up starts the game, and must not save it.
form.addEventListener("submit", (event) => {
  if (game.phase === "finish") return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (game.phase === "setup") start();
});
// One game is tracked in one place. If another tab goes on with it, this one only links to it.
addEventListener("storage", () => {
  if (game.phase === "setup" || form.inert || !isTakenOver()) return;
  releaseDraft();
  setUpNextGame();
  showOutbox();
});

saveByOutbox(form, { onQueued, findGap: () => unnamedPieces() ?? setupGap() });
followArmies({ hasDraft: Boolean(draft), isOpen: () => game.phase === "setup" });
enhanceFields(form);
followSetups();
followToday(form, () => game.phase === "setup");
draw();
keepScreenAwake();
