// The ask box beside a case.

import { call } from "./api.js";
import { byId, shortcuts } from "./dom.js";

const form = byId("ask");
const question = byId("question");
const answer = form.querySelector("output");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    answer.value = (await call("POST", form.action, { question: question.value })).text;
  } catch (failure) {
    answer.value = failure.message;
  }
  answer.scrollIntoView({ block: "nearest" });
});

shortcuts({ "/": () => (document.activeElement === question ? byId("text") : question)?.focus() });
