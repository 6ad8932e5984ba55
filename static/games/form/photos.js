// The photos that are chosen in the form. They are kept with its draft, and sent after its game.

import { dropPhoto, keepPhoto, photosOfDraft, sendPhoto } from "../drafts/photos.js";
import { newId } from "../drafts/store.js";
import { fill } from "../words.js";
import { keepDraft, ownDraft } from "./draft.js";

const THUMBNAIL_SIDE = 240;

const part = document.querySelector("#form-photos");
const list = part.querySelector("ul");
const problems = part.querySelector(".errorlist");
const words = part.dataset;
let chosen = [];
// Reading and keeping take a moment, and Save must not overtake them.
let pending = Promise.resolve();

// Without a name they are no part of the draft's fields, which hold only text.
for (const input of part.querySelectorAll("input")) input.removeAttribute("name");

function report(text) {
  const item = document.createElement("li");
  item.textContent = text;
  problems.append(item);
}

/** A browser that cannot draw it, as Chrome cannot a HEIC, shows only its name. */
async function draw(canvas, photo) {
  const image = await createImageBitmap(photo.blob);
  const scale = THUMBNAIL_SIDE / Math.min(image.width, image.height);
  canvas.width = image.width * scale;
  canvas.height = image.height * scale;
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  image.close();
}

function show(photo) {
  const item = part.querySelector("template").content.firstElementChild.cloneNode(true);
  const name = item.querySelector("span");
  const remove = item.querySelector("button");
  name.textContent = photo.name;
  remove.setAttribute("aria-label", fill(words.remove, { name: photo.name }));
  remove.addEventListener("click", () => {
    chosen = chosen.filter((other) => other !== photo);
    item.remove();
    problems.replaceChildren();
    pending = pending.then(() => dropPhoto(photo));
  });
  draw(item.querySelector("canvas"), photo).then(
    () => name.remove(),
    () => {},
  );
  chosen.push(photo);
  list.append(item);
}

function whyNot(file) {
  if (file.size > Number(words.mostBytes)) return words.tooLarge;
  return chosen.length >= Number(words.room) ? words.tooMany : "";
}

async function add(file) {
  const refuse = (reason) => report(fill(words.notAdded, { name: file.name, reason }));
  if (whyNot(file)) return refuse(whyNot(file));
  // A copy, since a phone takes the file itself away once the page is closed.
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return refuse(words.unreadable);
  keepDraft();
  const photo = { id: newId(), name: file.name, blob: new Blob([bytes]), time: Date.now() };
  show(photo);
  const isKept = await keepPhoto({ ...photo, draft: ownDraft()?.id });
  if (!isKept) report(fill(words.notKept, { name: file.name }));
}

/** Once the draft is open. */
export function enhancePhotos() {
  const draft = ownDraft();
  if (draft) pending = photosOfDraft(draft.id).then((photos) => photos.forEach(show));
  part.addEventListener("change", ({ target }) => {
    problems.replaceChildren();
    for (const file of target.files) pending = pending.then(() => add(file));
    pending = pending.then(() => {
      target.value = "";
    });
  });
}

/** Before Save. The draft may have a new id by now, if another tab took the first one over. */
export async function keepPhotos() {
  await pending;
  const draft = ownDraft()?.id;
  for (const photo of chosen) await keepPhoto({ ...photo, draft });
}

/** One that does not get through waits on the device, and any later page sends it. */
export async function sendPhotos(game) {
  const addressed = chosen.map((photo) => ({ ...photo, game }));
  for (const photo of addressed) await keepPhoto(photo);
  for (const photo of addressed) {
    if (!(await sendPhoto(photo))) return;
  }
}

/** They stay with the draft that has left the form. */
export function clearPhotos() {
  chosen = [];
  list.replaceChildren();
  problems.replaceChildren();
}
