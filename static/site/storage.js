// What this browser keeps for the signed-in user, and for nobody else who signs in here.

export const user = document.body.dataset.user;

// A browser may have no room, or have storage switched off. Even naming it can then throw.
function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

function read(storage, key) {
  return attempt(() => JSON.parse(window[storage].getItem(key)), null);
}

function write(storage, key, value) {
  return attempt(() => {
    if (value === null) window[storage].removeItem(key);
    else window[storage].setItem(key, JSON.stringify(value));
    return true;
  }, false);
}

export const load = (name, owner = user) => read("localStorage", `${owner}/${name}`);

/** Whether it was kept. Keeping null removes it. */
export const keep = (name, value) => write("localStorage", `${user}/${name}`, value);

export const loadInTab = (name) => read("sessionStorage", `${user}/${name}`);
export const keepInTab = (name, value) => write("sessionStorage", `${user}/${name}`, value);

/** The owner and name of all that is kept, for any user. */
export function everythingKept() {
  return attempt(() => Object.keys(localStorage), []).map((key) => {
    const [owner, ...name] = key.split("/");
    return { owner, name: name.join("/") };
  });
}

export function ownNames() {
  const own = everythingKept().filter(({ owner }) => owner === user);
  return own.map(({ name }) => name);
}

/** Asks the browser not to erase what is kept. It may refuse, and plain HTTP cannot ask. */
export function askToPersist() {
  navigator.storage?.persist?.().catch(() => {});
}
