// Version 0.2.0 kept "draft" and "draft<club>", one "tracker", and "outbox/<token>".

import { keep, load, ownNames } from "../../site/storage.js";
import { writeDraft } from "./store.js";

const QUICK_FORM = "/games/new/";
const TRACKER = "/games/track/";

function address(path, fields) {
  const log = new URLSearchParams(fields).get("log");
  return log ? `${path}?log=${log}` : path;
}

function fromForm({ fields, time }) {
  return { form: address(QUICK_FORM, fields), fields, time, state: "unfinished" };
}

function fromOutbox(entry) {
  const errors = { __all__: (entry.reasons ?? []).map((message) => ({ message })) };
  return { ...fromForm(entry), state: entry.state, verdict: { errors, questions: [] } };
}

function fromTracker({ fields, ...tracker }) {
  const form = address(TRACKER, fields);
  return { form, fields, time: tracker.started, state: "tracking", tracker };
}

function converterFor(name) {
  if (/^draft\d*$/.test(name)) return fromForm;
  if (name.startsWith("outbox/")) return fromOutbox;
  return name === "tracker" ? fromTracker : null;
}

export function upgradeOldDrafts() {
  for (const name of ownNames()) {
    const convert = converterFor(name);
    const old = convert && load(name);
    if (!Array.isArray(old?.fields)) continue;
    const draft = convert(old);
    // Not a random one, or two tabs that open at once would make two games of it.
    const id = `${name.replace("/", "-")}-${draft.time}`;
    if (writeDraft({ ...draft, id, action: QUICK_FORM })) keep(name, null);
  }
}
