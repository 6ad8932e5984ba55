// Steps through a recorded game. The server has worked out every move's result.

import { element, pageData } from "./words.js";

const { pieces, moves, lakes } = pageData("moves");
const viewer = document.querySelector("#viewer");
const story = viewer.closest("[data-story]");
const board = viewer.querySelector(".board");
const slider = viewer.querySelector("[type=range]"); // where no graph does its work
const playButton = viewer.querySelector("[data-play]");
const strikes = moves.flatMap((move, index) => (move.result ? [index + 1] : []));
const PACE = 450;

const add = (node) => board.appendChild(node);
const lakeNodes = lakes.map(() => add(element("div", { className: "lake" })));
const traces = [0, 1].map(() => add(element("div", { className: "trace" })));
const pieceNodes = pieces.map(({ rank, colour }) => {
  const node = viewer
    .querySelector("template")
    .content.querySelector(`[data-rank=${rank}]`)
    .cloneNode(true);
  node.classList.add(colour);
  return add(node);
});
let shown = 0;
let timer = null;

/** Which piece is on which square after that many moves, and which have been seen. */
function positionAfter(count) {
  const at = new Map(pieces.map(({ square }, piece) => [square, piece]));
  const seen = new Set();
  for (const { from, to, result, reveals } of moves.slice(0, count)) {
    const piece = at.get(from);
    if (reveals) seen.add(piece).add(at.get(to));
    at.delete(from);
    if (result === "both_fall") at.delete(to);
    else if (result !== "defender_wins") at.set(to, piece);
  }
  return { squares: new Map([...at].map(([square, piece]) => [piece, square])), seen };
}

function draw() {
  const view = viewer.querySelector("[name=view]:checked").value;
  const isRedNear = (view || viewer.querySelector("[data-near]").dataset.near) === "red";
  function place(node, square) {
    node.hidden = square === undefined;
    node.dataset.square = square ?? "";
    const x = square % 10;
    const y = Math.floor(square / 10);
    node.style.setProperty("--x", isRedNear ? x : 9 - x);
    node.style.setProperty("--y", isRedNear ? 9 - y : y);
  }
  const { squares, seen } = positionAfter(shown);
  for (const [piece, node] of pieceNodes.entries()) {
    place(node, squares.get(piece));
    node.classList.toggle(
      "masked",
      Boolean(view) && pieces[piece].colour !== view && !seen.has(piece),
    );
  }
  for (const [index, node] of lakeNodes.entries()) place(node, lakes[index]);
  const move = moves[shown - 1];
  place(traces[0], move?.from);
  place(traces[1], move?.to);
  if (slider) slider.value = shown;
  viewer.querySelector("[data-number]").textContent = `${shown}/${moves.length}`;
  viewer.querySelector("[data-text]").textContent = move?.text ?? viewer.dataset.setup;
}

function setPlaying(isPlaying) {
  clearInterval(timer);
  playButton.ariaPressed = isPlaying;
  // Two announcements a second would drown a screen reader.
  viewer.querySelector("[role=status]").ariaLive = isPlaying ? "off" : "polite";
  if (!isPlaying) return;
  if (shown === moves.length) show(0);
  timer = setInterval(() => (shown < moves.length ? show(shown + 1) : setPlaying(false)), PACE);
}

function show(count) {
  shown = Math.min(Math.max(count, 0), moves.length);
  draw();
  story.dispatchEvent(new CustomEvent("moment", { detail: shown }));
}

const targets = {
  first: () => 0,
  previousStrike: () => strikes.findLast((count) => count < shown) ?? 0,
  previous: () => shown - 1,
  next: () => shown + 1,
  nextStrike: () => strikes.find((count) => count > shown) ?? moves.length,
  last: () => moves.length,
  slider: () => slider.valueAsNumber,
};

function go(where) {
  setPlaying(false);
  show(targets[where]());
}

for (const button of viewer.querySelectorAll("[data-go]"))
  button.addEventListener("click", () => go(button.dataset.go));
playButton.addEventListener("click", () => setPlaying(playButton.ariaPressed !== "true"));
slider?.addEventListener("input", () => go("slider"));
story.addEventListener("moment", ({ detail: count }) => {
  if (count === shown) return;
  setPlaying(false);
  shown = count;
  draw();
});
viewer.querySelector("fieldset").addEventListener("change", draw);
board.addEventListener("click", ({ clientX }) => {
  const { left, width } = board.getBoundingClientRect();
  go(clientX < left + width / 3 ? "previous" : "next");
});
viewer.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  const where = step
    ? step + (event.shiftKey ? "Strike" : "")
    : { Home: "first", End: "last" }[event.key];
  if (!where || event.target.matches("input") || event.altKey) return;
  event.preventDefault();
  go(where);
});
draw();
