// Which day it is, on a page that may have been open since yesterday.

const CHECK_EVERY = 30000;

// Swedish writes dates as ISO does.
const dayIn = (timeZone) => new Date().toLocaleDateString("sv", { timeZone });

/** By the account's clock, which is the one that the server judges by. */
export const today = () => dayIn(document.querySelector("#game-form").dataset.zone || undefined);

/** A date that says "Today" moves on at midnight, for as long as `mayMove` says so. */
export function followToday(form, mayMove) {
  const { date } = form.elements;
  let day = today();
  function check(event) {
    form.querySelector("#other-day").hidden = dayIn(undefined) === today();
    if (day === today()) return;
    const isBeingChosen = event?.target === date;
    if (date.value === day && mayMove() && !isBeingChosen) date.value = today();
    day = today();
    form.dispatchEvent(new Event("input"));
  }
  for (const type of ["visibilitychange", "click", "input", "submit"]) {
    document.addEventListener(type, check, { capture: true });
  }
  setInterval(check, CHECK_EVERY);
  check();
}
