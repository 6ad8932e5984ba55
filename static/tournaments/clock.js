// A round's clock. The server says how much is left, so the device's own time plays no part.

const TICK = 250;
const readAt = new WeakMap(); // when each clock's `data-left` was true

function draw(clock) {
  if (!readAt.has(clock)) readAt.set(clock, performance.now());
  const passed = "running" in clock.dataset ? performance.now() - readAt.get(clock) : 0;
  const seconds = Math.max(0, Math.ceil((clock.dataset.left - passed) / 1000));
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (clock.textContent !== text) clock.textContent = text;
  clock.closest(".round-clock").classList.toggle("is-up", seconds === 0);
}

/** Makes a clock on the page agree with one that the server has just sent. */
export function setClock(clock, fresh) {
  clock.dataset.left = fresh.dataset.left;
  readAt.delete(clock);
  draw(clock);
}

function drawAll() {
  for (const clock of document.querySelectorAll(".round-clock [data-left]")) draw(clock);
}

drawAll();
setInterval(drawAll, TICK);
