// The box in which a set-up is pasted, typed and copied. It shows what stands on the board.

import { fill } from "../../words.js";
import { readSetup, writeSetup } from "./text.js";

export class TextBox {
  #isReading = false;

  constructor({ root, words }, actions, armies) {
    this.actions = actions;
    this.armies = armies;
    this.words = words;
    this.panel = root.querySelector("[data-text]");
    this.box = this.panel.querySelector("textarea");
    this.style = this.panel.querySelector("select");

    root.addEventListener("paste", (event) => this.#onPaste(event));
    this.box.addEventListener("input", () => this.#read());
    this.style.addEventListener("change", () => this.showBoard());
    this.panel.querySelector("[data-copy]").addEventListener("click", () => this.#copy());
    for (const answer of this.panel.querySelectorAll("[data-read-as]")) {
      answer.addEventListener("click", () => {
        this.#read(answer.dataset.readAs);
        this.style.focus(); // since the question goes
      });
    }
  }

  showBoard() {
    if (this.#isReading) return;
    const { isBlank, result, tables } = this.actions.layout;
    this.box.value = isBlank ? "" : writeSetup(result, tables, this.style.value);
    this.#tell("");
  }

  /** Whether it could be read. If not, the box opens with the text and the reason. */
  enter(text) {
    this.box.value = text;
    const isRead = this.#read();
    if (!isRead) this.panel.open = true;
    return isRead;
  }

  /** More than a row takes the place of what the box had. */
  #onPaste(event) {
    const text = event.clipboardData.getData("text");
    const { rows, columns } = this.actions.layout.tables;
    if (event.target === this.box && text.length < (rows - 1) * columns) return;
    event.preventDefault();
    this.panel.open = true;
    this.enter(text);
  }

  #read(numbering = null) {
    const { tables, army } = this.actions.layout;
    if (!this.box.value.trim()) {
      this.#tell("");
      return true;
    }
    const reading = readSetup(this.box.value, tables, army, this.armies, numbering);
    if (reading.fault === "either_numbering") {
      this.#tell(this.words.whichNumbers, { isQuestion: true });
    } else if (reading.fault) {
      this.#tell(fill(tables.sentences[reading.fault], reading.values), { isFault: true });
    } else {
      this.#isReading = true;
      this.actions.replace(reading.squares, reading.army);
      this.#isReading = false;
      this.#tell(tables.sentences[reading.numbering]);
    }
    return !reading.fault;
  }

  async #copy() {
    this.box.select();
    try {
      await navigator.clipboard.writeText(this.box.value);
      this.#tell(this.words.copied);
    } catch {
      // Plain HTTP has no `clipboard`.
      this.#tell(document.execCommand("copy") ? this.words.copied : this.words.selected);
    }
  }

  #tell(sentence, { isQuestion = false, isFault = false } = {}) {
    const outcome = this.panel.querySelector("[data-outcome]");
    if (outcome.textContent !== sentence) outcome.textContent = sentence;
    outcome.classList.toggle("editor-refusal", isFault);
    this.panel.querySelector("[data-question]").hidden = !isQuestion;
  }
}
