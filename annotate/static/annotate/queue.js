// The review queue: moving through it by keyboard, and choosing several narrations.

import { byId, isTyping } from "./dom.js";

const form = byId("queue");
const rows = [...form.querySelectorAll(".rows > li")];
const boxes = rows.map((row) => row.querySelector("input"));

function count() {
  const chosen = boxes.filter((box) => box.checked).length;
  byId("chosen").textContent = chosen ? `${chosen} chosen` : "Choose all";
  Object.assign(byId("all"), { checked: chosen === boxes.length, indeterminate: chosen > 0 && chosen < boxes.length });
  for (const button of form.querySelectorAll("[name=decision]")) button.disabled = !chosen;
}

form.addEventListener("change", ({ target }) => {
  if (target === byId("all")) for (const box of boxes) box.checked = target.checked;
  count();
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
  const at = rows.findIndex((row) => row.contains(event.target));
  if (event.key === "j" || event.key === "k") rows[event.key === "j" ? at + 1 : Math.max(at - 1, 0)]?.querySelector("a").focus();
  if (event.key === " " && event.target.matches(".row-link")) {
    event.preventDefault();
    boxes[at].click();
  }
});

count();
