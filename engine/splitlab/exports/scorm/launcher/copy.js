// The browser's copy of a student's results. It holds marks until the LMS has confirmed them, and
// tells each window what the others have earned. All packages of a course share it.

import { attempt } from "./api.js";
import { codeOf, entriesOf, stepsOf, textOf } from "./entries.js";

export class Copy {
  /** `today` gives the present code for each code that a task of this package has had. */
  constructor(course, package_, today) {
    Object.assign(this, { key: `splitlab-results:${course}`, package: package_, today });
    this.state = { entries: {}, unconfirmed: [], reports: {}, isLaterAttempt: false };
    this.takeOverRelease3();
  }

  /** Release 0.3 kept a text for each package, and did not note what had been confirmed. */
  takeOverRelease3() {
    const names = attempt(() => Object.keys(localStorage)) ?? [];
    for (const name of names.filter((name) => name.startsWith(`${this.key}#`))) {
      if (this.keep(localStorage.getItem(name))) localStorage.removeItem(name);
    }
  }

  /** Compares the copy with what the LMS holds at the start of a visit. */
  open(held, { forCredit, resumes }) {
    // SCORM 1.2 does not number attempts, and a new one may have been begun on another computer.
    const isBlank = !resumes && !entriesOf(held.results).some(stepsOf);
    const isReopened = this.lastReport()?.complete && !held.complete;
    if (forCredit && (isBlank || isReopened)) {
      this.change((state) => {
        const isSpent = (code) => stepsOf(state.entries[code]) && !state.unconfirmed.includes(code);
        for (const code of this.ownCodes().filter(isSpent)) {
          delete state.entries[code];
          state.isLaterAttempt = true;
        }
      });
    }
    this.keep(held.results);
    this.confirm(held.results);
    this.report(held);
  }

  /** The entries of this package's tasks. */
  results() {
    const { entries } = this.read();
    return textOf(this.ownCodes().map((code) => entries[code]));
  }

  /** False if the browser will not store it. */
  keep(results) {
    return this.change((state) => {
      for (const entry of entriesOf(results)) {
        const code = codeOf(entry);
        if (stepsOf(entry) < stepsOf(state.entries[code] ?? entry)) continue;
        if (stepsOf(entry) && !state.unconfirmed.includes(code)) state.unconfirmed.push(code);
        state.entries[code] = entry;
      }
    });
  }

  confirm(results) {
    const present = (code) => this.today.get(code) ?? code;
    const earned = entriesOf(results).filter(stepsOf);
    this.change((state) => {
      const covers = (code) => (entry) =>
        present(codeOf(entry)) === present(code) && stepsOf(entry) >= stepsOf(state.entries[code] ?? entry);
      state.unconfirmed = state.unconfirmed.filter((code) => !earned.some(covers(code)));
    });
  }

  report(report) {
    this.change((state) => (state.reports[this.package] = report));
  }

  /** Of any window. */
  lastReport() {
    return this.read().reports[this.package];
  }

  ownCodes() {
    return Object.keys(this.state.entries).filter((code) => this.today.has(code));
  }

  read() {
    const stored = !this.isUnstored && attempt(() => JSON.parse(localStorage.getItem(this.key)));
    return (this.state = { ...this.state, ...stored });
  }

  change(edit) {
    edit(this.read());
    try {
      localStorage.setItem(this.key, JSON.stringify(this.state));
      this.isUnstored = false;
    } catch {
      this.isUnstored = true; // full or blocked: this window still remembers
    }
    return !this.isUnstored;
  }
}
