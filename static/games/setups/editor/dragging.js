// Dragging a piece with a finger or a mouse: onto a square, to another square, or off the board.

const TAP_DISTANCE = 10; // in pixels. A finger that moves less has tapped

export function allowDragging(view, actions) {
  const { root, squares } = view;
  let drag = null;
  let hasDragged = false;

  const spotUnder = ({ clientX, clientY }) =>
    squares.indexOf(document.elementFromPoint(clientX, clientY)?.closest(".editor-square"));

  function begin(event) {
    if (!event.isPrimary || event.button !== 0) return;
    hasDragged = false;
    const source = event.target.closest(".editor-square, [data-letter]");
    if (source?.querySelector(".piece")) drag = { source, start: event };
  }

  function follow(event) {
    if (event.pointerId !== drag?.start.pointerId) return;
    const { source, start } = drag;
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (!drag.ghost && distance < TAP_DISTANCE) return;
    if (!drag.ghost) {
      drag.ghost = root.appendChild(source.querySelector(".piece").cloneNode(true));
      drag.ghost.classList.add("editor-ghost");
      source.classList.add("editor-lifted");
    }
    drag.ghost.style.left = `${event.clientX}px`;
    drag.ghost.style.top = `${event.clientY}px`;
    markTarget(spotUnder(event));
  }

  function markTarget(target) {
    for (const [spot, square] of squares.entries()) {
      square.classList.toggle("editor-target", spot === target);
    }
  }

  function drop(event) {
    if (event.pointerId !== drag?.start.pointerId) return;
    const { source, ghost } = drag;
    stop();
    if (!ghost) return;
    hasDragged = true;
    const from = squares.indexOf(source);
    const to = spotUnder(event);
    if (from < 0 && to < 0) actions.take(source.dataset.letter);
    else if (from < 0) actions.place(source.dataset.letter, to);
    else if (to < 0) actions.takeOff(from);
    else if (from === to) actions.tap(to);
    else actions.move(from, to);
  }

  function stop() {
    drag?.ghost?.remove();
    drag?.source.classList.remove("editor-lifted");
    markTarget(null);
    drag = null;
  }

  function ignoreClickAfterDrag(event) {
    const isByKeyboard = event.detail === 0;
    if (hasDragged && !isByKeyboard) event.stopPropagation();
    hasDragged = false;
  }

  root.addEventListener("pointerdown", begin);
  root.addEventListener("click", ignoreClickAfterDrag, { capture: true });
  addEventListener("pointermove", follow);
  addEventListener("pointerup", drop);
  addEventListener("pointercancel", stop);
}
