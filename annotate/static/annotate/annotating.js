// The annotation page.

import { call } from "./api.js";
import { Autosave } from "./autosave.js";
import { Checker } from "./checker.js";
import { completeNames } from "./completion.js";
import { byId, element, shortcuts } from "./dom.js";

const IDLE_AFTER = 120_000; // milliseconds without a key or a pointer, after which time at work stops counting
const SAVE_STATES = {
  new: "",
  saving: "Saving…",
  saved: "Saved",
  offline: "Offline: kept in this browser",
  "signed-out": "Signed out: kept in this browser",
  refused: "Not saved: kept in this browser",
};

const state = JSON.parse(byId("state").textContent);
const [form, area] = [byId("work"), byId("text")];
const url = form.dataset.api;
const radios = [...form.querySelectorAll("[type=radio]")];
const effort = { pasted: 0, seconds: 0 };
const typedEarly = area.value === area.defaultValue ? null : area.value; // before this script had loaded

const ratings = () => Object.fromEntries(radios.filter((radio) => radio.checked).map(({ name, value }) => [name, value]));
const checker = new Checker({ ...state, url: `${url}check/`, ratings, onDispute: () => autosave.changed() });
const autosave = new Autosave({
  url,
  key: state.key,
  saved: state.saved,
  read: () => ({ text: area.value, ratings: ratings(), disputes: checker.disputes, ...effort }),
  write(work) {
    area.value = work.text;
    for (const radio of radios) if (work.ratings[radio.name] === radio.value) radio.checked = true;
    for (const name in effort) effort[name] = Math.max(effort[name], work[name]);
    checker.disputes = work.disputes;
    if (work.text !== checker.text) checker.refresh();
  },
  report(status, answer) {
    byId("save-state").textContent = SAVE_STATES[status];
    byId("signed-out").hidden = status !== "signed-out";
    if (status === "refused") complain(answer);
    if (answer?.kept_texts) showKept(answer.kept_texts);
  },
});
completeNames(state.names);

function complain(failure) {
  byId("signed-out").hidden = failure?.kind !== "signed-out";
  Object.assign(byId("problem"), { hidden: !failure || failure.kind === "signed-out", textContent: failure?.message });
  if (failure) form.querySelector("[role=alert]:not([hidden])").scrollIntoView({ block: "nearest" });
}

function replaceText(text) {
  area.value = text;
  area.dispatchEvent(new Event("input"));
}

function showKept(texts) {
  const others = texts.filter((text) => !area.value.includes(text));
  byId("kept").hidden = !others.length;
  byId("kept").querySelector("ul").replaceChildren(...others.map((text) => {
    const add = element("button", { type: "button", className: "small" }, "Add it below my text");
    add.onclick = () => replaceText(`${area.value}\n\n${text}`.trimStart());
    return element("li", {}, element("p", {}, text), add);
  }));
}

async function leave(request, after) {
  const submit = byId("submit");
  if (submit.disabled) return;
  submit.disabled = true;
  complain(null);
  try {
    await request();
    byId("next").elements.after.value = after;
    byId("next").submit();
  } catch (failure) {
    submit.disabled = false;
    complain(failure);
  }
}

area.addEventListener("input", () => autosave.changed());
for (const radio of radios) {
  radio.addEventListener("change", () => {
    autosave.changed();
    checker.refresh();
  });
}
form.addEventListener("submit", (event) => {
  event.preventDefault();
  leave(() => autosave.submit({ answering: state.answering }), form.dataset.after);
});
byId("skip")?.addEventListener("click", () => byId("skipping").showModal());
byId("skipping").addEventListener("submit", ({ submitter }) => {
  if (!submitter.value) return;
  leave(() => autosave.save().then(() => call("POST", `${url}skip/`, { reason: byId("reason").value })), "skipped");
});
shortcuts({ Enter: () => byId("submit")?.click(), ";": () => byId("skip")?.click(), s: () => autosave.save() });

// Moving one's own words about, or copying a name from the figure, is not pasting.
let copied = "";
for (const kind of ["copy", "cut"]) {
  document.addEventListener(kind, ({ target }) => (copied = target === area ? area.value : document.body.innerText));
}
area.addEventListener("paste", ({ clipboardData }) => {
  const text = clipboardData.getData("text").replaceAll("\r\n", "\n");
  if (!copied.includes(text.trim())) effort.pasted += text.length;
});

let lastActive = Date.now();
for (const kind of ["keydown", "pointermove", "scroll"]) addEventListener(kind, () => (lastActive = Date.now()));
setInterval(() => (effort.seconds += !document.hidden && Date.now() - lastActive < IDLE_AFTER), 1000);

if (typedEarly !== null) replaceText(typedEarly);
if (matchMedia("(min-width: 56rem)").matches) area.focus({ preventScroll: true }); // a phone shows the case first
