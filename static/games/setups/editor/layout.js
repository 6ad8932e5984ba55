// The pieces on the four rows, and the steps that led there. It knows nothing of the page.

import { countOf, rowsOf, sum } from "./text.js";

export class Layout {
  #earlier = [];

  /** A square that has no piece yet is unknown. Only in a partial set-up can one be marked empty. */
  constructor(tables, army, isPartial) {
    this.tables = tables;
    this.army = army;
    this.isPartial = isPartial;
    this.vacant = tables.unknown;
    this.squares = this.vacant.repeat(tables.rows * tables.columns);
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get isBlank() {
    return countOf(this.squares, this.vacant) === this.squares.length;
  }

  /** A letter for each piece that is not on the board. */
  get unplaced() {
    const copies = (letter) => Array(Math.max(0, this.left(letter))).fill(letter);
    return Object.keys(this.army).flatMap(copies);
  }

  /** The letters of which the board has more than the army. */
  get surplus() {
    const letters = [...Object.values(this.tables.letters), this.tables.empty];
    return letters.filter((letter) => this.left(letter) < 0);
  }

  get isFinished() {
    return !this.unplaced.length && !this.surplus.length;
  }

  /** Once the whole army stands, the other squares are empty. */
  get result() {
    return this.isFinished ? this.squares.replaceAll(this.vacant, this.tables.empty) : this.squares;
  }

  limit(letter) {
    if (letter === this.tables.empty) return this.squares.length - sum(Object.values(this.army));
    return this.army[letter] ?? 0;
  }

  left(letter) {
    return this.limit(letter) - countOf(this.squares, letter);
  }

  isVacant(spot) {
    return this.squares[spot] === this.vacant;
  }

  /** Whether it could. The only piece of its rank comes over from where it stood. */
  place(letter, spot) {
    if (this.squares[spot] === letter) return true;
    if (this.left(letter) > 0) this.#put({ [spot]: letter });
    else if (this.limit(letter) === 1) this.swap(this.squares.indexOf(letter), spot);
    else return false;
    return true;
  }

  swap(one, other) {
    this.#put({ [one]: this.squares[other], [other]: this.squares[one] });
  }

  takeOff(spot) {
    this.#put({ [spot]: this.vacant });
  }

  mirror() {
    const rows = rowsOf(this.squares, this.tables);
    this.#step(rows.flatMap((row) => row.reverse()).join(""));
  }

  fillAtRandom() {
    const free = [...this.squares].flatMap((_, spot) => (this.isVacant(spot) ? [spot] : []));
    const draw = () => free.splice(Math.floor(Math.random() * free.length), 1)[0];
    const pieces = this.unplaced.slice(0, free.length);
    this.#put(Object.fromEntries(pieces.map((letter) => [draw(), letter])));
  }

  clear() {
    this.#step(this.vacant.repeat(this.squares.length));
  }

  replace(squares, army) {
    this.#step(this.isPartial ? squares : squares.replaceAll(this.tables.empty, this.vacant), army);
  }

  undo() {
    Object.assign(this, this.#earlier.pop());
  }

  forgetSteps() {
    this.#earlier = [];
  }

  #put(letters) {
    this.#step([...this.squares].map((letter, spot) => letters[spot] ?? letter).join(""));
  }

  #step(squares, army = this.army) {
    if (squares === this.squares && army === this.army) return;
    this.#earlier.push({ squares: this.squares, army: this.army });
    this.squares = squares;
    this.army = army;
  }
}
