// The keyboard on the board, which is one stop for the Tab key.

export function allowKeys({ root, squares, isFromAcross }, actions) {
  const { layout } = actions;
  const { columns, meanings } = layout.tables;
  const meaningOf = meanings[document.body.dataset.numbering] ?? meanings.modern;
  const right = isFromAcross ? -1 : 1; // the step to the next square on the screen
  let lastTyped = null;

  const goTo = (spot) => squares[spot]?.focus();

  function destination(key, spot) {
    const rowStart = spot - (spot % columns);
    const rowEnd = rowStart + columns - 1;
    return {
      ArrowLeft: spot - right,
      ArrowRight: spot + right,
      ArrowUp: spot - right * columns,
      ArrowDown: spot + right * columns,
      Home: isFromAcross ? rowEnd : rowStart,
      End: isFromAcross ? rowStart : rowEnd,
    }[key];
  }

  /** The focus moves on, so that a whole set-up can be typed row by row. */
  function type(mark, spot) {
    const letter = meaningOf[mark];
    const before = layout.squares;
    const clears =
      letter === layout.vacant || (letter === layout.tables.empty && !layout.isPartial);
    if (clears) actions.takeOff(spot);
    if (clears || actions.place(letter, spot)) goTo(spot + right);
    lastTyped = { mark, spot, hasChanged: layout.squares !== before };
  }

  /** The 1 of "10" was taken for a piece of its own. */
  function typeInstead(mark, { spot, hasChanged }) {
    if (hasChanged) actions.undo();
    type(mark, spot);
  }

  function erase(key, spot) {
    const goesBack = key === "Backspace" && layout.isVacant(spot) && squares[spot - right];
    const target = goesBack ? spot - right : spot;
    actions.takeOff(target);
    goTo(target);
  }

  function onKey(event) {
    const { key } = event;
    const spot = squares.indexOf(event.target);
    const mark = key.toUpperCase();
    const previous = lastTyped;
    if (key !== "Shift") lastTyped = null;
    if (event.ctrlKey || event.metaKey || event.altKey) {
      if (mark !== "Z" || event.shiftKey || event.target.matches("textarea")) return;
      actions.undo();
    } else if (spot < 0) return;
    else if (destination(key, spot) !== undefined) goTo(destination(key, spot));
    else if (key === "Delete" || key === "Backspace") erase(key, spot);
    else if (key === "Escape") actions.letGo();
    else if (previous && previous.mark + mark in meaningOf) {
      typeInstead(previous.mark + mark, previous);
    } else if (mark in meaningOf) type(mark, spot);
    else return;
    event.preventDefault();
  }

  function keepTabStop({ target }) {
    if (!squares.includes(target)) return;
    for (const square of squares) square.tabIndex = square === target ? 0 : -1;
  }

  root.querySelector(".editor-square").tabIndex = 0;
  root.addEventListener("keydown", onKey);
  root.addEventListener("focusin", keepTabStop);
  root.addEventListener("pointerdown", () => {
    lastTyped = null;
  });
}
