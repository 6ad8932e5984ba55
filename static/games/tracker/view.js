// Draws the tracker from its state.

import { element, fill, pageData } from "../words.js";
import { drawChance } from "./chance_bar.js";
import { highest, inTheField, isUnknownLoss, outcome, position, unbeatable } from "./position.js";

const words = pageData("words");
const field = document.querySelector("#field");
const inSentence = (rank) => (rank ? words.ranks[rank].toLowerCase() : words.hidden);

function sentence(event, names) {
  const values = {
    name: names[event.side],
    attacker: inSentence(event.attacker ?? event.rescued),
    defender: inSentence(event.defender),
  };
  return fill(words.events[event.rescued ? "rescue" : event.result], values);
}

function notes(army, other, rules) {
  const unknown = army.unknown.length && fill(words.unknownLost, { count: army.unknown.length });
  if (!rules.army) return [unknown];
  const top = highest(army, rules);
  const safe = unbeatable(army, other, rules);
  const miners = army.standing.includes("miner") && army.left("miner");
  return [
    top && fill(words.highest, { rank: words.ranks[top] }),
    safe.length &&
      fill(words.unbeatable, { ranks: safe.map((rank) => words.ranks[rank]).join(", ") }),
    miners ? fill(unknown ? words.minersAtMost : words.miners, { count: miners }) : words.noMiner,
    unknown,
  ];
}

function canTap(side, rank, army, { chosen, isOver }) {
  if (isOver) return false;
  if (chosen?.isRescue) return chosen.side === side && army.rescuable.includes(rank);
  return (chosen && chosen.side !== side ? army.standing : army.movable).includes(rank);
}

function drawArmy(side, armies, view) {
  const { rules, names, colours, chosen } = view;
  const army = armies[side];
  const panel = field.querySelector(`[data-side="${side}"]`);
  panel.classList.toggle("red", colours[side] === "red");
  panel.classList.toggle("blue", colours[side] === "blue");
  panel.classList.toggle("of-cards", !rules.army);
  panel.querySelector("h2").textContent = names[side];
  const lost = Object.values(army.lost).reduce((total, count) => total + count);
  panel.querySelector("[data-total]").textContent = rules.army
    ? fill(words.inTheField, { count: inTheField(army, rules) })
    : fill(words.cardsLost, { count: lost });
  for (const button of panel.querySelectorAll("[data-rank]")) {
    const { rank } = button.dataset;
    button.hidden = Boolean(rules.army) && !rules.armies[side][rank];
    const standing = army.standing.includes(rank) ? army.left(rank) : 0;
    const count = rules.army ? standing : army.lost[rank];
    button.title = words.ranks[rank];
    button.querySelector("[data-count]").textContent = count;
    button.querySelector(".piece").classList.toggle("fallen", !army.standing.includes(rank));
    button.ariaLabel = fill(rules.army ? words.standing : words.fallen, {
      rank: words.ranks[rank],
      count,
    });
    button.ariaPressed = chosen?.side === side && chosen.rank === rank;
    // Not disabled, which would throw a keyboard's focus back to the top of the page.
    button.ariaDisabled = !canTap(side, rank, army, view);
  }
  const items = notes(army, armies[1 - side], rules).filter(Boolean);
  panel
    .querySelector("ul")
    .replaceChildren(...items.map((textContent) => element("li", { textContent })));
  const rescue = panel.querySelector("[data-rescue]");
  rescue.hidden = view.isOver || army.rescuable.length === 0;
  rescue.ariaPressed = Boolean(chosen?.isRescue) && chosen.side === side;
}

function prompt(end, { chosen, names }) {
  if (end?.ending === "flag") return fill(words.flagTaken, { name: names[end.winner] });
  if (end?.ending === "immobilization")
    return fill(words.immobile, { name: names[1 - end.winner] });
  if (end) return words.bothImmobile;
  if (chosen?.isRescue) return words.whoReturns;
  return chosen ? fill(words.whatWasHit, { attacker: inSentence(chosen.rank) }) : words.whoStruck;
}

export function drawField(view) {
  const { events, rules, names, chosen } = view;
  const armies = position(events, rules);
  const end = outcome(armies, rules);
  for (const side of [0, 1]) drawArmy(side, armies, { ...view, isOver: Boolean(end) });
  drawChance(armies, view);
  const last = events.length ? `${events.length}. ${sentence(events.at(-1), names)}` : "";
  field.querySelector("[data-last]").textContent = last;
  field.querySelector("[data-prompt]").textContent = prompt(end, view);
  field.querySelector("[data-undo]").ariaDisabled = !events.length && !chosen;
  field.querySelector("[data-finish]").classList.toggle("primary", Boolean(end));
  const isHiding = rules.isSilent && chosen?.rank;
  field.querySelector("[data-hidden]").hidden = !isHiding;
  for (const button of isHiding ? field.querySelectorAll("[data-result]") : []) {
    const strike = { attacker: chosen.rank, result: button.dataset.result };
    button.hidden = armies[1 - chosen.side].couldBe(strike).length === 0;
  }
}

/** A choice for each piece that fell unseen. `onChoice` gets the event's place and the rank. */
export function drawUnknownPieces({ events, rules, names, filledIn }, onChoice) {
  const armies = position(events, rules);
  const fields = [...events.entries()]
    .filter(([, event]) => isUnknownLoss(event, rules))
    .map(([index, event]) => {
      const text = fill(words.whichPiece, { number: index + 1, sentence: sentence(event, names) });
      const select = element("select", { id: `unknown-${index}` });
      const ranks = armies[1 - event.side].couldBe(event);
      select.append(
        new Option("", ""),
        ...ranks.map((rank) => new Option(words.ranks[rank], rank)),
      );
      select.value = filledIn[index] ?? "";
      select.addEventListener("input", () => onChoice(index, select.value));
      const group = element("div", { className: "field" });
      group.append(element("label", { htmlFor: select.id, textContent: text }), select);
      return group;
    });
  const box = document.querySelector("#unknown-pieces");
  box.querySelector("div").replaceChildren(...fields);
  box.hidden = fields.length === 0;
}
