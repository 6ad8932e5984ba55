// A list that is too long for the wall shows one screenful after another.

const PAGE_TIME = 10000;

const listsOf = (wall) => [...wall.querySelectorAll("[data-list]")];
const isTooLong = (list) => list.scrollHeight > list.clientHeight + 2;

function turnPage(list) {
  const { top, bottom } = list.getBoundingClientRect();
  const rows = [...list.querySelectorAll("li, tbody tr")];
  const next = rows.find((row) => row.getBoundingClientRect().bottom > bottom + 2);
  const titles = list.querySelector("thead")?.offsetHeight ?? 0;
  const distance = next ? next.getBoundingClientRect().top - top - titles : -list.scrollTop;
  const behavior = matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth";
  list.scrollBy({ top: distance, behavior });
}

function offerHolding(wall) {
  wall.querySelector(".wall-hold").hidden = !listsOf(wall).some(isTooLong);
}

export function turnPages(wall) {
  const hold = wall.querySelector(".wall-hold");
  const isHeld = () => hold.getAttribute("aria-pressed") === "true";
  hold.addEventListener("click", () => hold.setAttribute("aria-pressed", !isHeld()));
  new ResizeObserver(() => offerHolding(wall)).observe(wall);
  setInterval(() => {
    if (!isHeld()) listsOf(wall).filter(isTooLong).forEach(turnPage);
  }, PAGE_TIME);
}

/** Results come in all the time, and must not keep sending the lists back to their top. */
export function keepingPlaces(wall, replace) {
  const places = new Map(listsOf(wall).map((list) => [list.dataset.list, list.scrollTop]));
  const focused = document.activeElement?.dataset.list;
  replace();
  for (const list of listsOf(wall)) {
    list.scrollTop = places.get(list.dataset.list) ?? 0;
    if (list.dataset.list === focused) list.focus({ preventScroll: true });
  }
  offerHolding(wall);
}
