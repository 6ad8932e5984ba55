// Draws the chance of winning above the armies. It is advice, so this device can keep it hidden.

import { keep, load } from "../../site/storage.js";
import { pageData } from "../words.js";
import { chanceModel } from "./chance.js";

const HIDDEN = "chance-hidden";
const description = pageData("rules");
const part = (name) => document.querySelector(`#field [data-chance-${name}]`);

let isHidden = Boolean(load(HIDDEN));

export function toggleChance() {
  isHidden = !isHidden;
  keep(HIDDEN, isHidden || null);
}

/** Only a decided game reads 0% or 100%. */
function percentOf(chance) {
  const percent = Math.round(100 * chance);
  return chance > 0 && chance < 1 ? Math.min(Math.max(percent, 1), 99) : percent;
}

function drawShares(percent, { names, colours }) {
  for (const [side, share] of [percent, 100 - percent].entries()) {
    const label = part("bar").querySelectorAll("[data-share]")[side];
    label.querySelector("span").textContent = names[side];
    label.querySelector("b").textContent = `${share}%`;
    const stretch = part("bar").querySelectorAll(".track span")[side];
    stretch.className = colours[side] ?? "";
    stretch.style.flexGrow = share;
  }
}

export function drawChance(armies, view) {
  const model = chanceModel(description, view.rules);
  part("row").hidden = !model;
  part("help").hidden = !model || isHidden;
  if (!model) return;
  const chance = model.chance(armies);
  part("bar").hidden = isHidden || chance === null;
  part("unknown").hidden = isHidden || chance !== null;
  part("estimate").hidden = !model.isEstimate;
  const toggle = part("toggle");
  toggle.textContent = isHidden ? toggle.dataset.show : toggle.dataset.hide;
  if (chance !== null) drawShares(percentOf(chance), view);
}
