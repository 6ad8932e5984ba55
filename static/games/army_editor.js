// Making an army by tapping. The number fields underneath hold it, and the server judges it.

import { fill, pageData } from "./words.js";

const form = document.querySelector("#army-form");
const slots = [...form.querySelectorAll("[data-rank]")];
const usualArmies = pageData("usual-armies");
const input = (slot) => slot.querySelector("input");
const count = (slot) => Number(input(slot).value) || 0;
const usualCount = (slot) => usualArmies[form.elements.ruleset.value]?.[slot.dataset.rank] ?? 0;

function draw() {
  for (const slot of slots) {
    slot.querySelector("[data-count]").textContent = count(slot);
    slot.querySelector(".piece").classList.toggle("fallen", count(slot) === 0);
    slot.querySelector("button").ariaDisabled = count(slot) === 0;
    slot.classList.toggle("is-changed", count(slot) !== usualCount(slot));
  }
  const withFlag = slots.reduce((sum, slot) => sum + count(slot), 1);
  const isOver = withFlag > Number(form.dataset.most);
  const total = form.querySelector("[data-total]");
  total.textContent = fill(isOver ? form.dataset.tooMany : form.dataset.total, { count: withFlag });
  total.classList.toggle("is-over", isOver);
}

form.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-by]");
  if (!step) return;
  const slot = step.closest("[data-rank]");
  input(slot).value = Math.max(count(slot) + Number(step.dataset.by), 0);
  const rank = slot.querySelector("label").textContent;
  form.querySelector("[data-last]").textContent = `. ${rank}: ${count(slot)}`;
  draw();
});
form.addEventListener("change", ({ target }) => {
  if (target.name !== "ruleset") return;
  for (const slot of slots) input(slot).value = usualCount(slot);
  draw();
});
draw();
