// The live tracker: one page that sets a game up, follows it and saves it, with or without a signal.

import { keep, load } from "../../site/storage.js";
import { keepScreenAwake, restoreFields } from "../form/drafts.js";
import { clearColour, enhanceFields, startNewGame } from "../form/fields.js";
import { clearVerdict, showVerdict } from "../form/problems.js";
import { saveByOutbox } from "../form/saving.js";
import { rulesOfForm } from "../rules.js";
import { fieldsOf } from "../server.js";
import { pageData } from "../words.js";
import { outcome, position } from "./position.js";
import { drawField, drawUnknownPieces } from "./view.js";

const form = document.querySelector("#game-form");
const description = pageData("rules");
const rules = () => rulesOfForm(description, form);
const newGame = () => ({ phase: "setup", events: [], filledIn: {} });

let game = newGame();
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
    game.filledIn[index] ? { ...event, defender: game.filledIn[index] } : event,
  );
  form.elements.strikes.value = JSON.stringify(strikes);
  if (game.phase !== "setup") keep("tracker", { ...game, fields: fieldsOf(form) });
}

function recall() {
  const { fields, ...kept } = load("tracker") ?? { ...newGame(), fields: null };
  game = kept;
  chosen = null;
  if (!fields) return startNewGame(form);
  restoreFields(form, fields);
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
  form.dispatchEvent(new Event("input"));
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
  if (!army.lost[rank])
    army.unknown.find((strike) => army.couldBe(strike).includes(rank)).defender = rank;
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
  if (!chosen) game.events.pop();
  delete game.filledIn[game.events.length];
  chosen = null;
}

function start() {
  if (!form.elements.opponent.value.trim()) {
    return showVerdict(form, {
      errors: { opponent: [{ message: form.dataset.noOpponent }] },
      questions: [],
    });
  }
  startNewGame(form);
  // What the other kind of game left behind would have the strikes refused at the very end.
  if (!rules().army) clearColour(form);
  for (const input of form.querySelectorAll(
    rules().army ? ".for-cards input" : ".for-board input",
  )) {
    input.checked = false;
  }
  game = { ...newGame(), started: Date.now() };
  enter("play");
}

function finish() {
  const end = outcome(position(game.events, rules()), rules());
  for (const input of form.elements.result) input.checked = false;
  if (end) form.elements.result.value = ["win", "loss"][end.winner] ?? "draw";
  form.elements.ending.value = end?.ending ?? "unknown";
  form.elements.minutes.value = Math.max(
    1,
    Math.round(((end ? game.ended : Date.now()) - game.started) / 60000),
  );
  enter("finish");
}

function forget() {
  keep("tracker", null);
  game = newGame();
  form.elements.notes.value = form.elements.moves.value = "";
  startNewGame(form);
  enter("setup");
}

function act(button) {
  const side = Number(button.closest("[data-side]")?.dataset.side);
  const data = button.dataset;
  if (data.rank) tap(side, data.rank);
  else if (data.result) strikeHidden(data.result);
  else if ("rescue" in data)
    chosen = chosen?.isRescue && chosen.side === side ? null : { side, isRescue: true };
  else if ("undo" in data) undo();
  else if ("start" in data) start();
  else if ("finish" in data) finish();
  else if ("resume" in data) enter("play");
  else if ("abandon" in data && confirm(data.abandon)) forget();
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button]:not([data-fills])");
  if (!button || form.inert || button.ariaDisabled === "true") return;
  act(button);
  remember();
  draw();
  // A button that goes away once it is used would take the keyboard's focus with it.
  if (button.closest("#field [hidden]")) form.querySelector("[data-prompt]").focus();
});
form.addEventListener("input", remember);
// Enter in a field of the set-up starts the game, and must not save it.
form.addEventListener("submit", (event) => {
  if (game.phase === "finish") return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (game.phase === "setup") start();
});
// Another tab has moved the game on, or saved it.
addEventListener("storage", ({ key }) => {
  if (!key?.endsWith("/tracker")) return;
  recall();
  draw();
});

recall();
saveByOutbox(form, "tracker", forget);
enhanceFields(form);
draw();
keepScreenAwake();
