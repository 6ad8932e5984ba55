// Ties a game's graph, turning points and timeline together. Each of them, and the board's viewer,
// sends a "moment" event to the story, and all show that moment: a move, or else a strike.

const MARK_REACH = 16; // pixels from a turning point's mark within which a tap means it

const momentOf = (node) => Number(node.dataset.at);
const announce = (story, at) => story.dispatchEvent(new CustomEvent("moment", { detail: at }));

function tieTimeline(story, rows) {
  const list = story.querySelector(".steps");
  let shown = 0;
  story.addEventListener("moment", ({ detail: at }) => {
    shown = at;
    const latest = rows.findLast((row) => momentOf(row) <= at);
    for (const row of rows) row.ariaCurrent = row === latest ? "step" : null;
    // Only the list scrolls, so that the page stays under a dragging finger.
    list.scrollTop = latest ? latest.offsetTop - (list.clientHeight - latest.offsetHeight) / 2 : 0;
  });
  for (const row of rows) row.addEventListener("click", () => announce(story, momentOf(row)));
  list.addEventListener("keydown", (event) => {
    const row = {
      ArrowUp: rows.findLast((other) => momentOf(other) < shown),
      ArrowDown: rows.find((other) => momentOf(other) > shown),
    }[event.key];
    if (!row) return;
    event.preventDefault();
    announce(story, momentOf(row));
  });
}

function tieTurns(story) {
  const turns = story.querySelectorAll(".turns button, .turn-mark");
  story.addEventListener("moment", ({ detail: at }) => {
    for (const turn of turns) turn.ariaCurrent = momentOf(turn) === at ? "step" : null;
  });
  for (const button of story.querySelectorAll(".turns button")) {
    button.addEventListener("click", () => {
      announce(story, momentOf(button));
      story.querySelector(".board, .steps").scrollIntoView({ block: "nearest" });
    });
  }
}

function tieGraph(story, plot, rows) {
  const length = Number(plot.dataset.length);
  const readout = story.querySelector("[data-readout]");
  const strikes = rows.map(momentOf);
  let shown = 0;

  function describe(at) {
    const latest = rows.findLast((row) => momentOf(row) <= at);
    const chance = latest?.dataset.chance ?? plot.dataset.firstChance;
    plot.ariaValueNow = at;
    plot.ariaValueText = `${plot.dataset.unit} ${at}: ${chance}`;
  }
  function go(at) {
    announce(story, Math.min(Math.max(at, 0), length));
  }
  function momentUnder({ clientX }) {
    const { left, width } = plot.getBoundingClientRect();
    return Math.round((length * (clientX - left)) / width);
  }
  function markNear({ clientX, clientY }) {
    function distance(mark) {
      const { x, y, width, height } = mark.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    }
    const marks = [...plot.querySelectorAll(".turn-mark")];
    return marks
      .filter((mark) => distance(mark) <= MARK_REACH)
      .sort((one, other) => distance(one) - distance(other))[0];
  }

  // Without this script the graph is a picture.
  Object.assign(plot, { role: "slider", tabIndex: 0, ariaValueMin: 0, ariaValueMax: length });
  readout.hidden = false;
  describe(0);
  story.addEventListener("moment", ({ detail: at }) => {
    shown = at;
    describe(at);
    readout.textContent = plot.ariaValueText;
    plot.style.setProperty("--progress", `${(100 * at) / length}%`);
  });
  plot.addEventListener("pointerdown", (event) => plot.setPointerCapture(event.pointerId));
  plot.addEventListener("pointermove", (event) => {
    if (plot.hasPointerCapture(event.pointerId)) go(momentUnder(event));
  });
  // A finger that scrolls the page ends in "pointercancel" instead.
  plot.addEventListener("pointerup", (event) => {
    const mark = markNear(event);
    go(mark ? momentOf(mark) : momentUnder(event));
  });
  plot.addEventListener("keydown", (event) => {
    const back = event.shiftKey ? (strikes.findLast((at) => at < shown) ?? 0) : shown - 1;
    const on = event.shiftKey ? (strikes.find((at) => at > shown) ?? length) : shown + 1;
    const at = {
      ArrowLeft: back,
      ArrowDown: back,
      ArrowRight: on,
      ArrowUp: on,
      Home: 0,
      End: length,
    }[event.key];
    if (at === undefined || event.altKey) return;
    event.preventDefault();
    go(at);
  });
}

for (const story of document.querySelectorAll("[data-story]:has(.steps)")) {
  const rows = [...story.querySelectorAll(".steps [data-at]")];
  const plot = story.querySelector(".plot");
  tieTimeline(story, rows);
  tieTurns(story);
  if (plot) tieGraph(story, plot, rows);
}
