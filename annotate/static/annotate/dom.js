// Small helpers that every script of a page shares.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function debounced(action, wait) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, wait);
  };
}

export const isTyping = (event) => event.target.matches("textarea:not([readonly]), select, input:not([type=checkbox])");

/** Runs an action on Ctrl, or ⌘, with each key. */
export function shortcuts(actions) {
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    if (!event.repeat) actions[event.key](event);
  });
}

/** The browser's own storage, as JSON. A browser may forbid it or be full, and the page must work on. */
export const storage = {
  entries(prefix) {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
      return keys.map((key) => [key, JSON.parse(localStorage.getItem(key))]);
    } catch {
      return [];
    }
  },
  /** Without a value, forgets the key. Says whether it worked. */
  set(key, value) {
    try {
      value === undefined ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};
