// A backup can take minutes to send, so the page says beforehand if it cannot fit.

const form = document.querySelector("[data-most-bytes]");
const noRoom = document.getElementById("no-room");
const restoring = document.getElementById("restoring");
const button = form.querySelector("button");

function showSending(isSending) {
  restoring.hidden = !isSending;
  button.disabled = isSending;
}

form.elements.backup.addEventListener("change", ({ target }) => {
  noRoom.hidden = !(target.files[0]?.size > Number(form.dataset.mostBytes));
  showSending(false);
});

form.addEventListener("submit", (event) => {
  const fits = form.elements.backup.files[0].size <= Number(form.dataset.mostBytes);
  if (fits) showSending(true);
  else event.preventDefault();
});

addEventListener("pageshow", () => showSending(false));
