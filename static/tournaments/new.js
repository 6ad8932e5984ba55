// The form for a new tournament: ticking many at once, and what the server would make of it.

const PAUSE = 250; // in ms, so that typing a name asks once

const form = document.querySelector("[data-plan-url]");
const plan = document.getElementById("plan");
const guests = document.getElementById("new-guests");
const usualPlan = plan.textContent;
const lastPlayers = JSON.parse(document.getElementById("last-players")?.textContent ?? "[]");
let timer;
let asked = 0;

async function askForPlan() {
  try {
    const answer = await fetch(form.dataset.planUrl, { method: "POST", body: new FormData(form) });
    return await answer.json();
  } catch {
    return {}; // the form works without it
  }
}

async function showPlan() {
  const question = ++asked;
  const answer = await askForPlan();
  if (question !== asked) return;
  plan.textContent = answer.plan || usualPlan;
  guests.textContent = answer.guests ?? "";
  guests.hidden = !answer.guests;
  form.elements.planned_rounds.placeholder = answer.rounds ?? "";
}

function tick(which) {
  for (const box of form.querySelectorAll("[name=players]")) {
    const fold = box.closest("details");
    const isInSight = !fold || fold.open;
    box.checked =
      which === "last" ? lastPlayers.includes(Number(box.value)) : which === "all" && isInSight;
    if (box.checked && fold) fold.open = true;
  }
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

for (const button of form.querySelectorAll("[data-ticks]")) {
  button.addEventListener("click", () => tick(button.dataset.ticks));
}
form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(showPlan, PAUSE);
});
if (form.querySelector("[name=players]:checked") || form.elements.names.value) showPlan();
