// What a tap, a drag or a key does. After each, `onChange` gets the sentence that tells of it.

import { fill } from "../../words.js";
import { placeOf } from "./text.js";

export class Actions {
  /** The letter that a tap on a free square places. */
  inHand = null;
  /** The square whose piece the next tap moves. */
  picked = null;

  /** `names` has each letter's name, in the order in which the pieces are handed out. */
  constructor(layout, names, words, onChange) {
    this.layout = layout;
    this.names = names;
    this.words = words;
    this.onChange = onChange;
  }

  describe(spot) {
    const rank = this.names.get(this.layout.squares[spot]) ?? this.words.vacant;
    return fill(this.words.square, { rank, ...placeOf(spot, this.layout.tables) });
  }

  /** What to do next. */
  get hint() {
    const { layout, words } = this;
    if (this.picked !== null) return fill(words.picked, { rank: this.#nameAt(this.picked) });
    if (layout.isFinished) return words.finished;
    if (!this.inHand) return words.choose;
    const inHand = fill(words.inHand, { rank: this.names.get(this.inHand) });
    if (layout.isPartial) return inHand;
    return `${inHand} ${fill(words.toGo, { count: layout.unplaced.length })}`;
  }

  take(letter) {
    if (this.layout.left(letter) > 0 || this.layout.limit(letter) === 1) {
      this.inHand = letter;
      this.picked = null;
      this.onChange("");
    } else {
      this.#refuse(letter);
    }
  }

  tap(spot) {
    if (this.picked !== null) {
      this.move(this.picked, spot);
    } else if (!this.layout.isVacant(spot)) {
      this.picked = spot;
      this.onChange("");
    } else if (this.inHand) {
      this.place(this.inHand, spot);
    }
  }

  /** Whether it could. */
  place(letter, spot) {
    const isPlaced = this.layout.place(letter, spot);
    if (isPlaced) {
      this.inHand = letter;
      this.#done(`${this.describe(spot)}.`);
    } else {
      this.#refuse(letter);
    }
    return isPlaced;
  }

  move(from, to) {
    if (from === to) return this.letGo();
    const names = { rank: this.#nameAt(from), other: this.#nameAt(to) };
    this.layout.swap(from, to);
    this.#done(names.other ? fill(this.words.swapped, names) : `${this.describe(to)}.`);
  }

  letGo() {
    this.#done("");
  }

  takeOff(spot = this.picked) {
    if (this.layout.isVacant(spot)) return;
    const rank = this.#nameAt(spot);
    this.inHand = this.layout.squares[spot];
    this.layout.takeOff(spot);
    this.#done(fill(this.words.takenOff, { rank }));
  }

  undo() {
    if (!this.layout.canUndo) return;
    const before = this.layout.squares;
    this.layout.undo();
    // A piece that was put on the wrong square comes back into the hand.
    const lifted = [...before].filter((_, spot) => this.layout.isVacant(spot));
    this.inHand = lifted.find((letter) => this.names.has(letter)) ?? this.inHand;
    this.#done(this.words.undone);
  }

  mirror() {
    this.layout.mirror();
    this.#done(this.words.mirrored);
  }

  fill() {
    this.layout.fillAtRandom();
    this.#done("");
  }

  clear() {
    this.layout.clear();
    this.inHand = null;
    this.#done(this.words.cleared);
  }

  replace(squares, army) {
    this.layout.replace(squares, army);
    this.inHand = null;
    this.#done("");
  }

  #nameAt(spot) {
    return this.names.get(this.layout.squares[spot]);
  }

  #refuse(letter) {
    const values = { rank: this.names.get(letter), limit: this.layout.limit(letter) };
    this.onChange(fill(this.words.noneLeft, values), { isRefusal: true });
  }

  #done(sentence) {
    this.picked = null;
    // Of a partial set-up the next rank may not be known, and the next tap may correct the last.
    const staysInHand = this.inHand && (this.layout.isPartial || this.layout.left(this.inHand) > 0);
    if (!staysInHand) {
      this.inHand = [...this.names.keys()].find((letter) => this.layout.left(letter) > 0) ?? null;
    }
    this.onChange(sentence);
  }
}
