// Draws the board, the tray and the tools as the editor stands.

import { element, fill } from "../../words.js";
import { countOf } from "./text.js";

export class View {
  constructor(root) {
    this.root = root;
    this.squares = [...root.querySelectorAll(".editor-square")];
    this.isFromAcross = "across" in root.dataset;
    if (this.isFromAcross) this.squares.reverse();
    const tiles = [...root.querySelectorAll("[data-letter]")];
    this.tiles = new Map(tiles.map((tile) => [tile.dataset.letter, tile]));
    this.names = new Map(tiles.map((tile) => [tile.dataset.letter, tile.dataset.name]));
    this.words = root.querySelector("[data-words]").dataset;
  }

  draw(actions, sentence, isRefusal) {
    this.#drawBoard(actions);
    this.#drawTray(actions);
    this.#drawSurplus(actions.layout);
    this.#drawTools(actions);
    this.root.toggleAttribute("data-is-finished", actions.layout.isFinished);
    const hint = this.root.querySelector("[data-hint]");
    hint.textContent = isRefusal ? sentence : actions.hint;
    hint.classList.toggle("editor-refusal", isRefusal);
    const spoken = isRefusal ? sentence : `${sentence} ${actions.hint}`;
    this.root.querySelector("[data-spoken]").textContent = spoken;
  }

  #drawBoard(actions) {
    const { layout } = actions;
    for (const [spot, square] of this.squares.entries()) {
      const letter = layout.squares[spot];
      // Only what changed is drawn again, so that a finger keeps the piece that it is on.
      if (square.dataset.holds !== letter) {
        const piece = this.tiles.get(letter)?.querySelector(".piece");
        square.replaceChildren(piece?.cloneNode(true) ?? "");
        square.dataset.holds = letter;
      }
      square.setAttribute("aria-label", actions.describe(spot));
      square.parentElement.setAttribute("aria-selected", spot === actions.picked);
      square.classList.toggle("editor-surplus", layout.surplus.includes(letter));
    }
  }

  #drawTray({ layout, inHand, picked }) {
    for (const [letter, tile] of this.tiles) {
      const count = Math.max(0, layout.left(letter));
      tile.hidden = layout.limit(letter) === 0;
      tile.querySelector("[data-left]").textContent = count;
      tile.classList.toggle("editor-spent", count === 0);
      tile.setAttribute("aria-label", fill(this.words.left, { rank: tile.dataset.name, count }));
      tile.setAttribute("aria-pressed", letter === inHand && picked === null);
    }
  }

  #drawSurplus(layout) {
    const lines = layout.surplus.map((letter) => {
      const counts = { count: countOf(layout.squares, letter), limit: layout.limit(letter) };
      const textContent = fill(this.words.surplus, { rank: this.names.get(letter), ...counts });
      return element("li", { textContent });
    });
    const list = this.root.querySelector("ul[data-surplus]");
    list.replaceChildren(...lines);
    list.hidden = lines.length === 0;
  }

  #drawTools({ layout, picked }) {
    const tool = (name) => this.root.querySelector(`[data-action="${name}"]`);
    tool("takeOff").hidden = picked === null;
    // Not `disabled`, with which a button would drop the keyboard's focus.
    tool("undo").setAttribute("aria-disabled", !layout.canUndo);
    tool("mirror").setAttribute("aria-disabled", layout.isBlank);
    tool("clear").setAttribute("aria-disabled", layout.isBlank);
    tool("fill")?.setAttribute("aria-disabled", layout.unplaced.length === 0);
  }
}
