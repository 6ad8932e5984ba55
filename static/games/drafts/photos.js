// Photos that are on this device and not yet on the server. They are too large for where drafts
// are kept, so they have a database of their own. Each is:
//
//   id, name, blob
//   user   whose it is
//   time   when it was chosen
//   draft  the id of its game's draft
//   game   the address of its game, once the server has that

import { user } from "../../site/storage.js";
import { postPhoto } from "../server.js";
import { readDraft } from "./store.js";

const DATABASE = "photos";
const VERSION = 1;
// After these a photo is sent again later. Any other answer is the server's last word on it.
const TRY_AGAIN = [0, 401, 403, 408, 409, 429, 502, 503, 504];
// The fault may be in the photo, so it holds up no other, and only the next page tries it again.
const SERVER_ERROR = 500;
const failedHere = new Set();
// The form and the outbox may both come to send the same photo.
const underWay = new Map();

const answerOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Resolves to the result of `ask` once that is stored, or to null in a browser that cannot. */
async function inStore(mode, ask) {
  try {
    const opening = indexedDB.open(DATABASE, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore("photos", { keyPath: "id" });
    const database = await answerOf(opening);
    const transaction = database.transaction("photos", mode);
    const request = ask(transaction.objectStore("photos"));
    database.close();
    return await new Promise((resolve) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => resolve(null);
    });
  } catch {
    return null;
  }
}

/** Whether it was kept. */
export async function keepPhoto(photo) {
  return (await inStore("readwrite", (store) => store.put({ ...photo, user }))) !== null;
}

export const dropPhoto = (photo) => inStore("readwrite", (store) => store.delete(photo.id));

/** Oldest first. */
async function ownPhotos() {
  const all = (await inStore("readonly", (store) => store.getAll())) ?? [];
  return all.filter((photo) => photo.user === user).sort((a, b) => a.time - b.time);
}

export async function photosOfDraft(draft) {
  return (await ownPhotos()).filter((photo) => photo.draft === draft && !photo.game);
}

/** Call it before the draft is dropped, or its photos are taken for abandoned. */
export async function addressPhotos(draft, game) {
  for (const photo of await photosOfDraft(draft)) await keepPhoto({ ...photo, game });
}

/** Whether the server is done with it. If it refused the photo, the next page says why. */
export function sendPhoto(photo) {
  if (!underWay.has(photo.id)) {
    const sending = send(photo).finally(() => underWay.delete(photo.id));
    underWay.set(photo.id, sending);
  }
  return underWay.get(photo.id);
}

async function send(photo) {
  const { status } = await postPhoto(`${photo.game}photos/`, photo);
  if (status === SERVER_ERROR) failedHere.add(photo.id);
  if (status === SERVER_ERROR || TRY_AGAIN.includes(status)) return false;
  await dropPhoto(photo);
  return true;
}

/** Sends those whose game is saved, and resolves to the addresses of the games that got one. */
export async function sendWaitingPhotos() {
  const photos = await ownPhotos();
  for (const photo of photos) {
    if (!photo.game && !readDraft(photo.draft)) await dropIfAbandoned(photo);
  }
  const waiting = photos.filter((photo) => photo.game);
  const notice = document.querySelector("#waiting-photos");
  const games = [];
  notice.hidden = waiting.length === 0;
  for (const photo of waiting) {
    if (failedHere.has(photo.id)) continue;
    if (!(await sendPhoto(photo))) break;
    games.push(photo.game);
  }
  notice.hidden = games.length === waiting.length;
  return games;
}

/** It is read again, since another tab may have saved its game meanwhile. */
async function dropIfAbandoned({ id }) {
  const photo = await inStore("readonly", (store) => store.get(id));
  if (photo && !photo.game && !readDraft(photo.draft)) await dropPhoto(photo);
}
