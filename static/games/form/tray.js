// Counting a side's pieces by tapping. The number fields underneath always hold the pieces lost.

import { fill } from "../words.js";

export function enhanceTray(tray, currentRules) {
  const slots = [...tray.querySelectorAll("[data-rank]")];
  const nothing = tray.querySelector("[type=checkbox]");
  // The ranks that were counted by what is left, from which the losses follow in any ruleset.
  const leftField = tray.querySelector("[type=hidden]");
  const countedLeft = () => JSON.parse(leftField.value || "{}");
  const input = (slot) => slot.querySelector("input");
  const lost = (slot) => Number(input(slot).value) || 0;
  const isCounted = () => nothing.checked || slots.some((slot) => input(slot).value !== "");
  const isFlag = (slot) => slot.dataset.rank === "flag";
  let countsLeft = Object.values(countedLeft()).some(Boolean);

  function full(slot) {
    const { army } = currentRules();
    return army ? (army[slot.dataset.rank] ?? 0) : Infinity;
  }

  function shown(slot) {
    if (!countsLeft) return lost(slot);
    return isCounted() ? Math.max(full(slot) - lost(slot), 0) : 0;
  }

  function setLost(slot, count) {
    const left = countedLeft();
    delete left[slot.dataset.rank];
    leftField.value = JSON.stringify(left);
    input(slot).value = count || "";
  }

  function setLeft(slot, count) {
    leftField.value = JSON.stringify({ ...countedLeft(), [slot.dataset.rank]: count });
  }

  function workOutLosses() {
    const left = countedLeft();
    const hasArmy = Boolean(currentRules().army);
    for (const slot of slots.filter((slot) => slot.dataset.rank in left)) {
      const count = full(slot) - left[slot.dataset.rank];
      input(slot).value = hasArmy && count > 0 ? count : "";
      nothing.checked = hasArmy;
    }
  }

  function clear() {
    for (const slot of slots) setLost(slot, 0);
    nothing.checked = false;
  }

  // Counting what is left starts from an empty board. The ending decides about the flag.
  function startCountingLeft() {
    if (isCounted()) return;
    for (const slot of slots.filter((slot) => !isFlag(slot))) setLeft(slot, 0);
  }

  function step(slot, by) {
    const count = Math.min(Math.max(shown(slot) + by, 0), full(slot));
    if (!countsLeft) return setLost(slot, count);
    startCountingLeft();
    setLeft(slot, count);
    const left = countedLeft();
    const isEmptyAgain = slots.every((other) => isFlag(other) || left[other.dataset.rank] === 0);
    if (isEmptyAgain) clear();
  }

  function countAllMovable() {
    if (countsLeft) startCountingLeft();
    for (const slot of slots.filter((slot) => currentRules().canStrike(slot.dataset.rank))) {
      if (countsLeft) setLost(slot, 0);
      else setLeft(slot, 0);
    }
    nothing.checked = true;
  }

  function draw() {
    const { army } = currentRules();
    countsLeft &&= Boolean(army);
    const words = tray.dataset;
    for (const slot of slots) {
      const [more, fewer] = slot.querySelectorAll("button");
      const values = { rank: slot.querySelector("label").textContent, count: shown(slot) };
      // Losses that the army has no room for must stay in sight, to be corrected.
      const isOver = lost(slot) > full(slot);
      slot.hidden = !isOver && (!full(slot) || (countsLeft && isFlag(slot)));
      slot.querySelector("[data-count]").textContent = army
        ? `${shown(slot)}/${full(slot)}`
        : shown(slot);
      more.ariaLabel = fill(countsLeft ? words.left : words.taken, values);
      more.ariaDisabled = shown(slot) >= full(slot);
      fewer.disabled = !shown(slot) && document.activeElement !== fewer;
    }
    for (const button of tray.querySelectorAll("[data-mode]")) {
      button.ariaPressed = (button.dataset.mode === "left") === countsLeft;
    }
    for (const part of tray.querySelectorAll("[data-needs-army]")) part.hidden = !army;
    const count = slots.reduce((sum, slot) => sum + lost(slot), 0);
    tray.querySelector("[role=status]").textContent = isCounted()
      ? fill(words.total, { count })
      : words.uncounted;
  }

  const actions = {
    more: (button) => step(button.closest("[data-rank]"), 1),
    fewer: (button) => step(button.closest("[data-rank]"), -1),
    mode: (button) => {
      countsLeft = button.dataset.mode === "left";
    },
    movable: countAllMovable,
    none: () => {
      clear();
      nothing.checked = true;
    },
    clear,
  };
  tray.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-action]");
    if (!button) return;
    actions[button.dataset.action](button);
    tray.dispatchEvent(new Event("input", { bubbles: true }));
  });
  tray.form.addEventListener("input", () => {
    workOutLosses();
    draw();
  });
  draw();
}
