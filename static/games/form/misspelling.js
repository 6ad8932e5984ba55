// "Did you mean Sophie?" Each button saves the game, with its answer in the field of its own name.

/** Returns the notice, which is hidden if nothing is asked. */
export function showMisspelling(form, asked) {
  const notice = form.querySelector("#misspelling");
  notice.hidden = !asked;
  if (!asked) return notice;
  const [yes, no] = notice.querySelectorAll("button");
  notice.querySelector("b").textContent = asked.question;
  Object.assign(yes, { textContent: asked.yes, value: asked.meant_names });
  Object.assign(no, { textContent: asked.no, value: asked.new_names });
  return notice;
}

/** In a field, the answer is kept with the draft and sent again with it. */
export function keepAnswer(form, button) {
  if (!button?.closest("#misspelling")) return;
  form.querySelector(`input[name=${button.name}]`).value = button.value;
}
