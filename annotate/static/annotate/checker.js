// The live checker: underlines in the text, findings beneath it, lit rows in the figure, and ticked questions.

import { call } from "./api.js";
import { byId, counted, debounced, element, shortcuts } from "./dom.js";

const PAUSE = 350; // milliseconds without typing
const keyOf = ({ kind, quote }) => JSON.stringify([kind, quote]);

export class Checker {
  /** `checked` is the server's word on `text`. `ratings` gives the author's ratings. With `onDispute`, findings can be disputed. */
  constructor({ url, text, checked, ratings = () => ({}), onDispute }) {
    Object.assign(this, { url, ratings, onDispute, area: byId("text"), reasons: new Map(), asked: 0 });
    this.soon = debounced(() => this.check(), PAUSE);
    this.accept(text, checked);
    if (text !== this.area.value) this.soon();
    this.area.addEventListener("input", () => this.refresh());
    addEventListener("online", this.soon);
    shortcuts({ ".": () => this.selectNext() });
  }

  get disputes() {
    return [...this.reasons.values()].filter(({ quote, reason }) => reason.trim() && this.area.value.includes(quote));
  }

  set disputes(disputes) {
    this.reasons = new Map(disputes.map((dispute) => [keyOf(dispute), dispute]));
    this.draw();
  }

  /** Call after the text or the ratings changed. */
  refresh() {
    this.followEdit();
    this.underline();
    this.soon();
  }

  async check() {
    const [text, turn] = [this.area.value, ++this.asked];
    try {
      const checked = await call("POST", this.url, { text, ratings: this.ratings() });
      if (turn === this.asked) this.accept(text, checked);
    } catch (failure) {
      if (turn === this.asked) byId("verdict").replaceChildren(`Not checked. ${failure.message}`);
    }
  }

  accept(text, checked) {
    // The server counts characters; JavaScript counts an emoji as two.
    const offsets = [0];
    for (const character of text) offsets.push(offsets.at(-1) + character.length);
    const placed = (spans) =>
      spans.map((span) => {
        const [start, end] = [offsets[span.start], offsets[span.end]];
        return { ...span, start, end, quote: text.slice(start, end) };
      });
    this.text = text;
    this.checked = checked;
    this.spans = Object.fromEntries(["unjudged", "verified", "findings"].map((name) => [name, placed(checked[name])]));
    this.followEdit();
    this.draw();
  }

  /** Until the next answer comes, spans before an edit stay, those after it move, and those that it touches go. */
  followEdit() {
    const [before, now] = [this.text, this.area.value];
    if (before === now) return;
    let head = 0;
    while (before[head] === now[head]) head++;
    let tail = 0;
    while (tail < Math.min(before.length, now.length) - head && before.at(-1 - tail) === now.at(-1 - tail)) tail++;
    const shift = now.length - before.length;
    for (const [name, spans] of Object.entries(this.spans)) {
      this.spans[name] = spans.filter((span) => span.end <= head || span.start >= before.length - tail);
      for (const span of this.spans[name].filter(({ end }) => end > head)) {
        span.start += shift;
        span.end += shift;
      }
    }
    this.text = now;
  }

  draw() {
    this.underline();
    this.summarise();
    this.list();
    this.light();
    byId("questions")?.querySelectorAll("li").forEach((question, at) => {
      const answered = question.classList.toggle("answered", Boolean(this.checked.answered[at]));
      question.querySelector("[data-answered]").textContent = answered ? "(answered)" : "";
    });
  }

  reasonAgainst(finding) {
    return this.reasons.get(keyOf(finding))?.reason.trim() ?? "";
  }

  underline() {
    const marks = Array(this.text.length).fill("");
    for (const name of ["unjudged", "verified"]) for (const span of this.spans[name]) marks.fill(name, span.start, span.end);
    for (const span of this.spans.findings) marks.fill(this.reasonAgainst(span) ? "disputed" : "finding", span.start, span.end);
    const starts = [...marks.keys()].filter((at) => marks[at] !== marks[at - 1]);
    const runs = starts.map((at, turn) => element("span", { className: marks[at] }, this.text.slice(at, starts[turn + 1])));
    byId("underlines").replaceChildren(...runs, "\n"); // the break gives a last empty line its height
  }

  summarise() {
    const { findings, verified, unjudged } = this.checked;
    const badge = (tone, count, words) => (count ? [element("span", { className: `badge ${tone}` }, words)] : []);
    const badges = [
      ...badge("error", findings.length, counted(findings.length, "finding")),
      ...badge("success", verified.length, `${counted(verified.length, "claim")} verified`),
      ...badge("", unjudged.length, `${counted(unjudged.length, "sentence")} not judged`),
    ];
    const silence = this.text.trim() ? "Nothing to check yet." : "Each claim is checked against the numbers as you write.";
    byId("verdict").replaceChildren(...(badges.length ? badges : [silence]));
    const hints = /[.!?。]/.test(this.text) ? this.checked.hints.filter(({ kind }) => kind !== "unanswered") : []; // once there is a sentence
    byId("hints").replaceChildren(...hints.map(({ message }) => element("li", {}, message)));
  }

  list() {
    if (document.activeElement.matches("#findings input")) return; // a reason is being typed
    byId("findings").replaceChildren(...this.spans.findings.map((finding) => this.item(finding)));
  }

  item(finding) {
    const item = byId("finding").content.firstElementChild.cloneNode(true);
    const [show, dispute, form, input, given] = ["[data-show]", "[data-dispute]", "label", "input", "p"].map((part) => item.querySelector(part));
    const reason = this.reasonAgainst(finding);
    show.textContent = `“${finding.quote}”`;
    show.onclick = () => this.select(finding);
    item.querySelector("[data-message]").textContent = finding.message;
    item.classList.toggle("disputed", Boolean(reason));
    item.onpointerenter = () => this.light([finding]);
    item.onpointerleave = () => this.light();
    dispute.hidden = !this.onDispute || Boolean(reason);
    form.hidden = !this.onDispute || !reason;
    given.hidden = Boolean(this.onDispute) || !reason;
    given.append(element("strong", {}, "The author disputes this: "), reason);
    input.value = reason;
    dispute.onclick = () => {
      [dispute.hidden, form.hidden] = [true, false];
      input.focus();
    };
    input.onkeydown = (event) => {
      if (event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
      event.preventDefault(); // it would submit the narration
      this.area.focus();
    };
    input.oninput = () => {
      this.reasons.set(keyOf(finding), { kind: finding.kind, quote: finding.quote, reason: input.value });
      item.classList.toggle("disputed", Boolean(this.reasonAgainst(finding)));
      this.underline();
      this.onDispute();
    };
    return item;
  }

  light(findings = this.spans.findings) {
    const subjects = new Set(findings.flatMap((finding) => finding.subjects));
    for (const row of document.querySelectorAll("[data-subject]")) row.classList.toggle("lit", subjects.has(row.dataset.subject));
  }

  select(finding) {
    this.area.focus();
    this.area.setSelectionRange(finding.start, finding.end);
    this.light([finding]);
    document.querySelector("details .lit")?.closest(".sw-figure details")?.setAttribute("open", "");
  }

  selectNext() {
    const finding = this.spans.findings.find(({ start }) => start >= this.area.selectionEnd) ?? this.spans.findings[0];
    if (finding) this.select(finding);
  }
}
