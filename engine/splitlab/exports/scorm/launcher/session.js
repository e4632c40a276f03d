// One visit's session with an LMS. An LMS tells a visit nothing of what others earn meanwhile, so
// marks are written only when they rise.

import { addsTo, entriesOf, passedIn, passOf, textOf } from "./entries.js";
import { isDone, Objectives } from "./objectives.js";
import { Outbox, RESULTS, SCORE, STATUS } from "./outbox.js";

const LOCATION = "cmi.core.lesson_location";
const RANGE = { "cmi.core.score.min": "0", "cmi.core.score.max": "100" };
const TOTAL = "total"; // an objective that repeats the score and status, where those cannot be read
const BOOKMARK_MS = 3000; // a commit blocks the page, which is starting

export class Session {
  constructor(api, onChange) {
    Object.assign(this, { api, began: Date.now(), objectives: new Objectives(api) });
    const status = api.get(STATUS);
    // Open edX gives back neither the status nor the score, and its commit does nothing.
    this.isMute = api.connected && !status;
    this.outbox = new Outbox(api, this.isMute, onChange);
    this.student = api.get("cmi.core.student_id") || api.get("cmi.core.student_name");
    this.forCredit = api.get("cmi.core.credit") !== "no-credit";
    this.resumes = api.get("cmi.core.entry") === "resume";
    this.location = api.get(LOCATION);
    this.results = api.get(RESULTS);
    this.score = api.get(SCORE) || this.objectives.get(TOTAL, "score.raw");
    this.isComplete = isDone(status) || this.objectives.passed.has(TOTAL);
    api.set({ "cmi.core.exit": "suspend" }); // or the next visit might start afresh
    // Left as "not attempted", Moodle would call the lesson completed at its end. Written later,
    // this could undo another visit's "completed".
    if (status === "not attempted" || !(status || this.results || this.isComplete)) {
      api.set({ [STATUS]: "incomplete" });
      if (api.connected) api.commit();
    }
  }

  /** All that the LMS has, or has been sent. */
  held() {
    const passes = [...this.objectives.passed].filter((id) => id !== TOTAL).map(passOf);
    const results = textOf([...entriesOf(this.results), ...passes]);
    return { results, score: this.score, complete: this.isComplete };
  }

  /** Neither the score nor the status ever falls. True if anything is to be sent. */
  raise({ results = this.results, score, complete }, codes) {
    const passed = passedIn(results);
    const isHigher = Number(score) > Number(this.score);
    const completes = complete && !this.isComplete;
    if (!(isHigher || completes || addsTo(results, this.results))) return false;
    const ids = this.isMute ? [TOTAL, ...codes] : codes;
    const values = this.objectives.changes(ids, complete ? [TOTAL, ...passed] : passed);
    if (isHigher) Object.assign(values, RANGE, { [SCORE]: (this.score = String(score)) });
    if (isHigher && this.isMute) values[this.objectives.element(TOTAL, "score.raw")] = this.score;
    if (completes) values[STATUS] = "completed";
    if (results !== this.results) values[RESULTS] = this.results = results;
    this.isComplete ||= complete;
    this.outbox.add(values);
    return true;
  }

  bookmark(location) {
    if (!this.api.connected || location === this.location) return;
    this.api.set({ [LOCATION]: (this.location = location) });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.api.commit(), BOOKMARK_MS);
  }

  finish() {
    clearTimeout(this.timer);
    this.outbox.flush();
    this.api.set({ "cmi.core.session_time": this.time() });
    this.api.finish();
  }

  time() {
    const seconds = Math.max(0, Math.round((Date.now() - this.began) / 1000));
    const parts = [Math.min(seconds / 3600, 9999), (seconds / 60) % 60, seconds % 60];
    return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
  }
}
