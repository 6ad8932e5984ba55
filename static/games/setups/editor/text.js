// A set-up as text. Reading takes the steps of games/formats/setup_text.py, with its tables.
// Here a set-up is a string with a letter for each square, and an army has a count by letter.

export const countOf = (squares, letter) => [...squares].filter((its) => its === letter).length;

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export function rowsOf(squares, { rows, columns }) {
  return Array.from({ length: rows }, (_, row) => [
    ...squares.slice(row * columns, (row + 1) * columns),
  ]);
}

/** In our notation, or as four lines in a numbering. */
export function writeSetup(squares, tables, numbering) {
  const rows = rowsOf(squares, tables);
  if (!numbering) return rows.map((row) => row.join("")).join("/");
  const markOf = (letter) => (tables.marks[numbering][letter] ?? letter).padStart(2);
  return rows.map((row) => row.map(markOf).join(" ")).join("\n");
}

/** Gives `squares`, `numbering` and the nearest `army`, or else a `fault` and its `values`. */
export function readSetup(typed, tables, army, otherArmies = [], chosenNumbering = null) {
  if (typed.length > tables.longest) return fault("too_long", { limit: tables.longest });
  const pattern = (name, flags = "u") => new RegExp(tables.patterns[name], flags);
  const text = typed.normalize("NFKC").replace(pattern("ignored", "gu"), "").toUpperCase();

  const found = marksIn(text.replace(pattern("label"), ""), tables, pattern);
  if (found.fault) return found;
  const { marks } = found;

  let numberings = chosenNumbering ? [chosenNumbering] : possibleNumberings(text, tables, pattern);
  for (const [spot, mark] of marks.entries()) {
    numberings = numberings.filter((numbering) => mark in tables.meanings[numbering]);
    if (!numberings.length) {
      return fault("unknown_mark", { mark: mark.slice(0, 20), ...placeOf(spot, tables) });
    }
  }

  const armies = marks.includes(tables.unknown) ? [army] : [army, ...otherArmies];
  const readings = numberings.flatMap((numbering) => {
    const squares = marks.map((mark) => tables.meanings[numbering][mark]).join("");
    return armies.map((candidate) => ({ squares, numbering, army: candidate }));
  });
  const least = Math.min(...readings.map((reading) => misfit(reading, tables)));
  const best = readings.filter((reading) => misfit(reading, tables) === least);
  const isAmbiguous = best.some(({ squares }) => squares !== best[0].squares);
  return isAmbiguous ? fault("either_numbering") : best[0];
}

/** As a person counts them, from 1. */
export function placeOf(spot, { columns }) {
  return { row: Math.floor(spot / columns) + 1, column: (spot % columns) + 1 };
}

const fault = (name, values = {}) => ({ fault: name, values });

function possibleNumberings(text, tables, pattern) {
  const label = text.match(pattern("label"));
  if (label) return [label[1].toLowerCase()];
  return pattern("notation").test(text.trim()) ? ["modern"] : Object.keys(tables.meanings);
}

function marksIn(text, tables, pattern) {
  const rows = text
    .split(pattern("rowEnd"))
    .map((line) => rowMarks(line, tables, pattern))
    .filter((marks) => marks.length);
  const isOneLine = rows.length === 1 && rows[0].length === tables.rows * tables.columns;
  if (isOneLine) return { marks: rows[0] };
  if (rows.length !== tables.rows) return fault("not_four_rows", { count: rows.length });
  const odd = rows.findIndex((row) => row.length !== tables.columns);
  if (odd >= 0) return fault("not_ten_squares", { row: odd + 1, count: rows[odd].length });
  return { marks: rows.flat() };
}

function rowMarks(line, tables, pattern) {
  const cells = line.split(pattern("cellEnd"));
  if (cells.length === tables.columns) return cells.map((cell) => cell.trim() || tables.empty);
  return line.match(pattern("mark", "gu")) ?? [];
}

/** How many pieces are too many, or have no square left. */
function misfit({ squares, army }, tables) {
  const letters = Object.values(tables.letters);
  const excesses = letters.map((letter) => countOf(squares, letter) - (army[letter] ?? 0));
  const surplus = sum(excesses.filter((excess) => excess > 0));
  const missing = -sum(excesses.filter((excess) => excess < 0));
  return surplus + Math.max(0, missing - countOf(squares, tables.unknown));
}
