// Nothing typed is lost. Each change goes to the browser's storage at once, and stays there until the server has it.
// The server settles conflicts: the newer text leads, and it keeps the other.

import { call } from "./api.js";
import { storage } from "./dom.js";

const DELAY = 800; // milliseconds from a change to its save
const RETRY = 3000;

export class Autosave {
  /** `read` gives the page's work, `write` replaces it, and `report` gets a state and, maybe, the server's answer. */
  constructor({ url, key, saved, read, write, report }) {
    Object.assign(this, { url, read, write, report, version: saved.version, unsaved: null, turn: Promise.resolve() });
    const prefix = `saywhy:work:${key}:`;
    this.key = prefix + Math.random().toString(36).slice(2); // one for each tab, so that none overwrites another's
    this.leftovers = storage.entries(prefix).sort(([, a], [, b]) => a.typed_at.localeCompare(b.typed_at));

    const newest = this.leftovers.at(-1)?.[1];
    const resumed = newest && (newest.version === saved.version || new Date(newest.typed_at) > new Date(saved.typed_at));
    write(resumed ? newest : saved);
    if (resumed) {
      this.version = newest.version;
      this.unsaved = newest;
      if (this.store()) storage.set(this.leftovers.pop()[0]);
    }
    report(newest ? "saving" : saved.version ? "saved" : "new", saved);
    if (newest) this.save();

    addEventListener("online", () => this.save());
    addEventListener("focus", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("beforeunload", (event) => this.unsaved && !this.store() && event.preventDefault());
  }

  changed() {
    this.unsaved = { ...this.read(), typed_at: new Date().toISOString() };
    this.store();
    if (!this.failing) this.report("saving");
    this.timer ??= setTimeout(() => this.save(), DELAY);
  }

  store() {
    return storage.set(this.key, this.unsaved ? { ...this.unsaved, version: this.version } : undefined);
  }

  /** Requests take turns, so that each knows the version that the last one made. */
  inTurn(request) {
    const result = this.turn.then(request);
    this.turn = result.catch(() => {});
    return result;
  }

  async save() {
    clearTimeout(this.timer);
    this.timer = null;
    try {
      await this.inTurn(() => this.finished || this.exchange());
      this.failing = false;
    } catch (failure) {
      this.failing = true;
      this.report(failure.kind, failure);
      if (failure.kind !== "refused") this.timer ??= setTimeout(() => this.save(), RETRY);
    }
  }

  async sendLeftovers() {
    while (this.leftovers.length) {
      await call("PUT", this.url, this.leftovers[0][1]);
      storage.set(this.leftovers.shift()[0]);
    }
  }

  /** Sends what is unsaved. With nothing to send, it catches up with other tabs. */
  async exchange() {
    await this.sendLeftovers();
    const sent = this.unsaved;
    const saved = await (sent ? call("PUT", this.url, { ...sent, version: this.version }) : call("GET", this.url));
    const ours = sent?.text === saved.text;
    if (this.unsaved === sent) {
      if (!ours && saved.version !== this.version) this.write(saved);
      [this.unsaved, this.version] = [null, saved.version];
    } else if (ours) {
      this.version = saved.version;
    }
    this.store();
    this.report(this.unsaved ? "saving" : saved.version ? "saved" : "new", saved);
  }

  submit(extra) {
    return this.inTurn(async () => {
      await this.sendLeftovers();
      const sent = this.unsaved;
      await call("POST", `${this.url}submit/`, { ...this.read(), version: this.version, ...extra });
      this.finished = true;
      if (this.unsaved === sent) this.unsaved = null;
      this.store();
    });
  }
}
