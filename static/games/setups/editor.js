// Turns each set-up field into the editor. The field's own box stays, hidden, and holds the
// notation. It sends "input" when the board changes, and a "change" on it is put on the board.

import { armyIn } from "../rules.js";
import { Actions } from "./editor/actions.js";
import { allowDragging } from "./editor/dragging.js";
import { allowKeys } from "./editor/keys.js";
import { Layout } from "./editor/layout.js";
import { writeSetup } from "./editor/text.js";
import { TextBox } from "./editor/text_box.js";
import { View } from "./editor/view.js";

function armyByLetter(text, tables) {
  const counts = Object.entries(armyIn(text));
  return Object.fromEntries(counts.map(([rank, count]) => [tables.letters[rank], count]));
}

function startEditor(root) {
  const tables = JSON.parse(root.dataset.tables);
  const field = root.querySelector("[data-plain] textarea");
  const choice = field.form?.querySelector("[data-setup-army]");
  const armyTexts = choice ? [...choice.options].map(({ value }) => value) : [root.dataset.army];
  const armies = armyTexts.map((text) => armyByLetter(text, tables));
  const chosenArmy = () => armies[choice?.selectedIndex] ?? armies[0];

  const layout = new Layout(tables, chosenArmy(), "partial" in root.dataset);
  const view = new View(root);
  const actions = new Actions(layout, view.names, view.words, onChange);
  const textBox = new TextBox(view, actions, armies);

  function onChange(sentence, { isRefusal = false } = {}) {
    view.draw(actions, sentence, isRefusal);
    if (choice) choice.selectedIndex = armies.indexOf(layout.army);
    const notation = layout.isBlank ? "" : writeSetup(layout.result, tables);
    if (notation === field.value) return;
    field.value = notation;
    textBox.showBoard();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function showField() {
    const text = field.value;
    layout.clear();
    actions.replace(layout.squares, chosenArmy());
    if (textBox.enter(text)) textBox.showBoard();
    layout.forgetSteps();
    actions.letGo();
  }

  function onClick({ target }) {
    const button = target.closest("button");
    if (view.squares.includes(button)) actions.tap(view.squares.indexOf(button));
    else if (button?.dataset.letter) actions.take(button.dataset.letter);
    else if (button?.dataset.action && button.getAttribute("aria-disabled") !== "true") {
      const { picked } = actions;
      actions[button.dataset.action]();
      if (button.hidden) view.squares[picked].focus();
    }
  }

  root.addEventListener("click", onClick);
  field.addEventListener("change", showField);
  choice?.addEventListener("change", () => actions.replace(layout.squares, chosenArmy()));
  allowDragging(view, actions);
  allowKeys(view, actions);
  showField();
  root.querySelector("[data-plain]").hidden = true;
  root.querySelector("[data-editor]").hidden = false;
}

for (const root of document.querySelectorAll("[data-setup-editor]")) startEditor(root);
