// What every page does: single-key shortcuts, copying, and keeping what was typed into a form until it is stored.

import { csrfToken } from "./api.js";
import { byId, element, isTyping, storage } from "./dom.js";

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || isTyping(event)) return;
  const target = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key);
  if (!target) return;
  event.preventDefault();
  target.click();
});

document.addEventListener("click", async (event) => {
  const { target } = event;
  if (target.matches("[data-confirm]") && !confirm(target.dataset.confirm)) event.preventDefault();
  if (target.matches("[data-print]")) print();
  if (!target.matches("[data-copy]")) return;
  const source = byId(target.dataset.copy);
  source.select();
  if (!navigator.clipboard) return; // there is none without HTTPS, but the text is selected
  await navigator.clipboard.writeText(source.value);
  target.textContent = "Copied";
});

document.addEventListener("formdata", ({ formData }) => {
  if (formData.has("csrfmiddlewaretoken") && csrfToken()) formData.set("csrfmiddlewaretoken", csrfToken());
}, true);

const keyOf = (path) => `saywhy:form:${document.body.dataset.user}:${path}:`;
const forget = (path) => storage.entries(keyOf(path)).forEach(([key]) => storage.set(key));

function keep(form) {
  const key = keyOf(location.pathname);
  form.addEventListener("input", ({ target }) => {
    if (!target.name || !target.matches("textarea, input[type=text]")) return;
    storage.set(key + target.name, target.value === target.defaultValue ? undefined : target.value);
  });
  const typed = storage.entries(key).map(([name, value]) => [form.elements[name.slice(key.length)], value]);
  const unsent = typed.filter(([field, value]) => field && field.value !== value);
  if (!unsent.length) return;
  for (const [field, value] of unsent) field.value = value;
  const discard = element("button", { type: "button", className: "small", textContent: "Discard it" });
  discard.onclick = () => {
    forget(location.pathname);
    location.assign(location.href);
  };
  form.prepend(element("p", { className: "notice info" }, "This form holds what you typed earlier and did not send. ", discard));
}

for (const notice of document.querySelectorAll("[data-forget]")) forget(notice.dataset.forget);
document.querySelectorAll("form[data-keep]").forEach(keep);
