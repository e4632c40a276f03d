// The values that an LMS has yet to confirm, and the tries to get them there.

import { askServer } from "./api.js";
import { NUDGE } from "./objectives.js";

export const RESULTS = "cmi.suspend_data";
export const SCORE = "cmi.core.score.raw";
export const STATUS = "cmi.core.lesson_status";
const SOON_MS = 100; // a commit blocks the page, so the verdict is drawn first
const FIRST_RETRY_MS = 2000;
const MAX_RETRY_MS = 60_000;
const MAX_BEACONS = 5; // one has most likely arrived, and a late one could replace newer marks
const MAX_REFUSALS = 3; // after a new login elsewhere, Moodle refuses this page for good

/** Its `state` is "saved", "sending", "sent" (with no reply), "failed" or "expired". */
export class Outbox {
  values = {};
  tried = new Set();
  tries = 0;
  beacons = 0;
  refusals = 0;
  beforeSending = () => {};
  onConfirmed = () => {};

  constructor(api, isMute, onChange) {
    Object.assign(this, { api, isMute, onChange, state: isMute ? "sent" : "saved" });
  }

  add(values) {
    Object.assign(this.values, values);
    this.beacons = 0;
    this.sendIn(SOON_MS);
    this.show(this.isInTrouble ? this.state : "sending");
  }

  get isInTrouble() {
    return ["failed", "expired"].includes(this.state);
  }

  /** Does now what is waiting for its time. */
  flush() {
    if (this.timer) this.send();
  }

  sendIn(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), delay);
  }

  async send() {
    const { api, values } = this;
    this.beforeSending();
    this.timer = clearTimeout(this.timer);
    if (!api.connected || !Object.keys(values).length) return;
    const turn = (this.turn = Symbol());
    const outcome = this.commit();
    if (outcome === "stored" && !this.isMute && navigator.onLine) {
      Object.assign(this, { values: {}, tried: new Set(), tries: 0, refusals: 0 });
      this.onConfirmed();
      return this.show("saved");
    }
    const server = await askServer();
    if (turn !== this.turn || this.timer) return; // a later try will tell
    const state = this.judge(outcome, server);
    if (state !== "sent" || (outcome === "beacon" && ++this.beacons < MAX_BEACONS)) {
      this.sendIn(Math.min(FIRST_RETRY_MS * 2 ** this.tries++, MAX_RETRY_MS));
    }
    this.show(state);
  }

  /** Moodle sends only what differs from its last try, even if that one failed. */
  commit() {
    const { api, values, tried } = this;
    if (tried.size && !this.isMute) {
      api.set(Object.fromEntries([...tried].map((name) => [name, nudged(name, values[name])])));
      api.commit();
    }
    this.tried = new Set(Object.keys(values));
    const refused = api.set(values); // an LMS need not know objectives, or the score's range
    const outcome = api.commit();
    return [RESULTS, SCORE, STATUS].some((name) => refused.includes(name)) ? "refused" : outcome;
  }

  judge(outcome, server) {
    if (server === "down") return "failed";
    if (outcome === "refused") this.refusals++;
    // A beacon from a page whose login has expired is lost, even after a new login.
    const isStillExpired = this.state === "expired" && !this.isMute;
    if (server === "locked" || isStillExpired || this.refusals >= MAX_REFUSALS) return "expired";
    return outcome === "refused" ? "failed" : "sent";
  }

  show(state) {
    this.state = state;
    this.onChange();
  }
}

/** Another value that means the same, as it may be the one that arrives last. */
function nudged(name, value) {
  if (name === SCORE) return Math.abs(value - 0.001).toFixed(3); // Moodle rounds to two decimals
  if (name === RESULTS) return `${value}.`;
  if (name.endsWith(".id")) return value + NUDGE;
  return { completed: "passed", passed: "completed" }[value] ?? value;
}
