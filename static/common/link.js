// The ways out that need a script: the phone's share sheet and the clipboard.

const status = document.querySelector(".copied");

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Browsers withhold the clipboard API on plain HTTP, as on a home network.
    const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    area.className = "visually-hidden";
    status.after(area);
    area.select();
    const isCopied = document.execCommand("copy");
    area.remove();
    return isCopied;
  }
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    const isCopied = await copy(button.dataset.copy);
    status.textContent = isCopied ? button.dataset.done : status.dataset.failed;
    button.focus();
  });
}

async function offerShareSheet(button) {
  const { title, url, picture } = button.dataset;
  const data = { title, text: title, url };
  if (picture) {
    // Fetched beforehand, as the sheet only opens straight after a tap.
    const blob = await (await fetch(picture)).blob();
    data.files = [new File([blob], "stratego.png", { type: blob.type })];
    if (!navigator.canShare?.(data)) return;
  }
  button.hidden = false;
  button.addEventListener("click", () => navigator.share(data).catch(() => {})); // it was closed
}

const shareButton = document.querySelector("[data-share]");
if (shareButton && navigator.share) offerShareSheet(shareButton);
