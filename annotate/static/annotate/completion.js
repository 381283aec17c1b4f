// Completes the names of a case's features, metrics and classes at the caret.

import { byId, element } from "./dom.js";

const LEAST_TYPED = 3; // characters; two for a name that is typed in its own case, such as F12
const MOST_OFFERED = 5;
const LOOK_BACK = 120; // characters

export function completeNames(names) {
  const [area, list] = [byId("text"), byId("completions")];
  const folded = names.map((name) => [name, name.toLowerCase()]);
  let [offers, chosen] = [[], 0];

  /** The names that begin with the longest run of words that ends at the caret. */
  function find() {
    const caret = area.selectionEnd;
    if (/^[\p{L}\p{N}]/u.test(area.value.slice(caret, caret + 1))) return [];
    const from = Math.max(0, caret - LOOK_BACK);
    for (const { index } of area.value.slice(from, caret).matchAll(/(?<![\p{L}\p{N}])\S/gu)) {
      const typed = area.value.slice(from + index, caret);
      const lower = typed.toLowerCase();
      const fits = ([name, low]) => (typed.length >= LEAST_TYPED ? low.startsWith(lower) : /^[A-Z]\w/.test(typed) && name.startsWith(typed));
      const found = folded.filter(fits);
      if (found.some(([, low]) => low === lower)) return []; // already a whole name
      if (found.length) return found.slice(0, MOST_OFFERED).map(([name]) => ({ name, start: from + index }));
    }
    return [];
  }

  function offer(found) {
    [offers, chosen] = [found, 0];
    draw();
    if (!offers.length) return;
    const [word, box] = [rectangleAt(offers[0].start), area.getBoundingClientRect()];
    list.style.top = `${word.bottom - box.top}px`;
    list.style.left = `${Math.max(0, Math.min(word.left - box.left, box.width - list.offsetWidth))}px`;
  }

  function draw() {
    list.hidden = !offers.length;
    list.replaceChildren(...offers.map(({ name }, at) => {
      const option = element("li", { role: "option", ariaSelected: String(at === chosen) }, name);
      option.onmousedown = (event) => {
        event.preventDefault(); // the text keeps the focus
        take(at);
      };
      return option;
    }));
    byId("completion-spoken").textContent = offers.length ? `Tab for ${offers[chosen].name}` : "";
  }

  function take(at) {
    const { name, start } = offers[at];
    area.setSelectionRange(start, area.selectionEnd);
    document.execCommand("insertText", false, name); // the one way to insert that Undo remembers
    offer([]);
  }

  const move = (by) => {
    chosen = (chosen + by + offers.length) % offers.length;
    draw();
  };
  const keys = { Tab: () => take(chosen), ArrowDown: () => move(1), ArrowUp: () => move(-1), Escape: () => offer([]) };
  area.addEventListener("keydown", (event) => {
    if (!offers.length || event.isComposing) return;
    if (!Object.hasOwn(keys, event.key) || event.shiftKey) return offer([]);
    event.preventDefault();
    event.stopPropagation();
    keys[event.key]();
  });
  area.addEventListener("input", (event) => offer(event.inputType?.match(/^insert(Composition)?Text$/) ? find() : []));
  for (const leaving of ["blur", "pointerdown"]) area.addEventListener(leaving, () => offer([]));
}

/** Where a character of the text is on the screen, found in the underlines, which mirror it. */
function rectangleAt(offset) {
  const range = document.createRange();
  for (const run of byId("underlines").children) {
    if (offset < run.textContent.length) {
      range.setStart(run.firstChild, offset);
      range.setEnd(run.firstChild, offset + 1);
      break;
    }
    offset -= run.textContent.length;
  }
  return range.getBoundingClientRect();
}
