// Talking to the server about a game.

import { user } from "../site/storage.js";

const PATIENCE = 10000;
const PATIENCE_FOR_A_PHOTO = 5 * 60 * 1000;
const words = document.querySelector("#outbox").dataset;

// From the cookie, since a page that was kept for use offline has an old token.
const csrfToken = () => document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] ?? "";

/** Resolves to the status, which is 0 if no answer came, and to a `body` of JSON. */
export function post(url, fields) {
  return send(url, new URLSearchParams([...fields, ["user", user]]), PATIENCE);
}

export function postPhoto(url, { blob, name }) {
  const body = new FormData();
  body.set("user", user);
  body.set("photos", blob, name);
  return send(url, body, PATIENCE_FOR_A_PHOTO);
}

async function send(url, body, patience) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { Accept: "application/json", "X-CSRFToken": csrfToken() },
      body,
      redirect: "manual",
      signal: giveUp.signal,
    });
    const isSentToSignIn = response.type === "opaqueredirect";
    if (isSentToSignIn) return { status: 401 };
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    return { status: response.status, body: isJson ? await response.json() : null };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

/** A verdict as the server gives them, with one error, on a field or on the whole game. */
export function verdictOf(message, field = "__all__") {
  return { errors: { [field]: [{ message }] }, questions: [] };
}

export const messagesOf = ({ errors }) =>
  Object.values(errors)
    .flat()
    .map((error) => error.message);

/** Resolves to the state "saved" with the game's `url`, or to the state that its draft gets. */
export async function save(action, fields) {
  const { status, body } = await post(action, fields);
  if (body?.url) return { state: "saved", url: body.url };
  if (body?.questions) {
    const { conflict, ...verdict } = body;
    return { state: "refused", verdict, conflict };
  }
  if ([401, 403, 409].includes(status)) return { state: "signedOut" };
  if (status === 404) return { state: "refused", verdict: verdictOf(words.gone), isGone: true };
  const reason = body?.reasons?.join(" "); // such as a full disk
  if ([0, 408, 429, 502, 503, 504].includes(status)) {
    return { state: "waiting", verdict: reason && verdictOf(reason) };
  }
  const isAboutTheGame = status >= 400 && status < 500;
  return {
    state: isAboutTheGame ? "refused" : "failed",
    verdict: verdictOf(reason ?? words.failed),
  };
}
