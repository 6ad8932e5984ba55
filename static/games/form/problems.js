// Shows what the server says of the game, where the server's own page would show it.

import { messagesOf, post } from "../server.js";
import { element } from "../words.js";
import { showMisspelling } from "./misspelling.js";
import { fieldsOf } from "./values.js";

const PAUSE = 350;
// Parts such as the photos keep a list of their own, of what the page itself has refused.
const SERVERS_ERRORS = ".errorlist:not([data-kept])";

function placeOf(form, name) {
  const control = form.querySelector(`[name="${name}"]`);
  return control?.closest("[data-tray], .field, fieldset");
}

function showBesideFields(form, errors) {
  for (const list of form.querySelectorAll(SERVERS_ERRORS)) list.remove();
  for (const input of form.querySelectorAll("[aria-invalid]"))
    input.removeAttribute("aria-invalid");
  for (const [name, problems] of Object.entries(errors)) {
    const list = element("ul", { className: "errorlist", id: `id_${name}_error` });
    list.append(...problems.map(({ message }) => element("li", { textContent: message })));
    const place = placeOf(form, name);
    (place?.querySelector("[data-problems]") ?? place)?.append(list);
    for (const input of form.querySelectorAll(`[name="${name}"]:not([type=hidden])`)) {
      input.ariaInvalid = true;
      input.setAttribute("aria-describedby", list.id);
    }
  }
}

/** After a save that was refused or questioned. */
export function showVerdict(form, verdict) {
  showBesideFields(form, verdict.errors);
  const refusal = form.querySelector("#refusal");
  const question = form.querySelector("#question");
  const items = (texts) => texts.map((textContent) => element("li", { textContent }));
  refusal.querySelector("ul").replaceChildren(...items(messagesOf(verdict)));
  question.querySelector("ul").replaceChildren(...items(verdict.questions));
  refusal.hidden = messagesOf(verdict).length === 0;
  const misspelling = showMisspelling(form, verdict.misspelling);
  question.hidden = verdict.questions.length === 0 || !misspelling.hidden;
  form.querySelector("#conflict").hidden = true;
  form.elements.answer.value = verdict.answer ?? "";
  for (const part of form.querySelectorAll("details")) {
    if (part.querySelector(SERVERS_ERRORS)) part.open = true;
  }
  [refusal, misspelling, question].find((notice) => !notice.hidden)?.focus();
}

export function clearVerdict(form) {
  showVerdict(form, { errors: {}, questions: [] });
  form.querySelector("[data-live]").textContent = "";
}

/** Having seen how the game was changed elsewhere, the user may replace that by saving again. */
export function showConflict(form, { notice, version }) {
  clearVerdict(form);
  form.elements.version.value = version;
  const conflict = form.querySelector("#conflict");
  conflict.innerHTML = notice;
  conflict.hidden = false;
  conflict.focus();
}

export function checkAsOneGoes(form) {
  let timer;
  let latest = 0;
  async function check() {
    const number = ++latest;
    const { status, body: verdict } = await post(form.dataset.check, fieldsOf(form));
    if (number !== latest || status !== 200 || !verdict) return;
    // What is still missing is no fault until the game is saved.
    const isFault = ([name, [{ code }]]) =>
      code !== "required" || form.querySelector(`#id_${name}_error`);
    const errors = Object.fromEntries(Object.entries(verdict.errors).filter(isFault));
    showBesideFields(form, errors);
    form.querySelector("[data-live]").textContent = messagesOf({ errors })[0] ?? "";
  }
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE);
  });
  form.addEventListener("submit", () => {
    clearTimeout(timer);
    latest++;
  });
}
