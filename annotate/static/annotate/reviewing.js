// One narration, as its reviewer or its author sees it.

import "./site.js"; // first, as it puts back an edit that was never sent
import { Checker } from "./checker.js";
import { completeNames } from "./completion.js";
import { byId, shortcuts } from "./dom.js";

const state = JSON.parse(byId("state").textContent);
const [form, area, comment] = [byId("work"), byId("text"), byId("comment")];
const checker = new Checker({ ...state, url: `${form.dataset.api}check/` });
checker.disputes = state.disputes;

if (comment) {
  const approve = byId("approve");
  const verb = approve.textContent;
  const label = () => (approve.textContent = area.value === area.defaultValue ? verb : `${verb} with edits`);
  label();
  area.addEventListener("input", label);
  completeNames(state.names);

  byId("edit").onclick = () => area.focus();
  byId("return")?.addEventListener("click", (event) => {
    if (comment.value.trim()) return;
    event.preventDefault();
    comment.placeholder = "Say what the author should change; Ctrl ↵ then returns it";
    comment.focus();
  });
  form.addEventListener("keydown", ({ key, target }) => key === "Escape" && target.blur());
  shortcuts({ Enter: ({ target }) => ((target === comment && byId("return")) || approve.parentElement).click() });
}
