// The page that an LMS opens. It shows the lessons in a frame, so that one session spans them all,
// and gives each `splitlabLms`, which splitlab/saved_work/lms_store.py reports to.

import { Api } from "./api.js";
import { Copy } from "./copy.js";
import { addsTo, entriesOf, textOf } from "./entries.js";
import { Session } from "./session.js";
import { codesOf, variantOf } from "./variants.js";

const plan = JSON.parse(document.querySelector("#plan").textContent);
const root = new URL(".", location.href).href;
const [frame, bar, score, state, retry] = ["iframe", "header", "strong", "span", "button"].map(
  (name) => document.querySelector(name),
);
const api = new Api();
const session = new Session(api, show);
const { outbox } = session;
// Students whom an LMS does not name must still not meet one another's work.
const student = session.student || (api.connected ? `unnamed ${Math.random()}` : "");
const course = `lms/${plan.course}/${encodeURIComponent(student)}`;
const allCodes = plan.lessons.flatMap((lesson) => lesson.variants.flat().map(codesOf));
const today = new Map(allCodes.flatMap((codes) => codes.map((code) => [code, codes[0]])));
const copy = new Copy(course, plan.package, today);
if (api.connected) copy.open(session.held(), session);
// What this visit began with or has earned. What other windows earn is theirs to report.
const known = [session.held().results, copy.results()].flatMap(entriesOf);
const varied = plan.lessons.filter((lesson) => lesson.isVaried);
const whose = { student: session.student, results: textOf(known), course };
const variants = new Map(varied.map((lesson) => [lesson.key, variantOf(lesson, whose)]));
const tasks = plan.lessons.flatMap((lesson) => lesson.variants[(variants.get(lesson.key) ?? 1) - 1]);
const codes = tasks.map((task) => codesOf(task)[0]);

window.splitlabLms = {
  course,
  tasks: JSON.stringify(tasks),
  variants: JSON.stringify(Object.fromEntries(variants)),
  isLaterAttempt: copy.state.isLaterAttempt,
  held: () => session.results,
  known: () => textOf(known),
  copy: () => copy.results(),
  keep(results) {
    known.push(...entriesOf(results));
    copy.keep(results);
  },
  report(results, earned, possible, hasAll) {
    const score = possible ? Math.round((10_000 * earned) / possible) / 100 : undefined;
    const report = { results, score, complete: hasAll || score >= (plan.completeAt ?? Infinity) };
    if (session.raise(report, codes)) copy.report(report);
  },
  /** Gives the student's variant of this lesson, if it has any. */
  open(key) {
    const lesson = plan.lessons.find((each) => each.key === key);
    session.bookmark(lesson.code);
    session.raise({ complete: !tasks.length && lesson === plan.lessons.at(-1) }, codes);
    return variants.get(key);
  },
};

// While this window waited, another may have reported all of this and more.
outbox.beforeSending = () => {
  const report = copy.lastReport();
  if (outbox.tried.size && report && !addsTo(session.results, report.results)) session.raise(report, codes);
};
outbox.onConfirmed = () => session.forCredit && copy.confirm(session.results);

function situation() {
  if (!api.connected) return "unconnected";
  if (outbox.isInTrouble) return outbox.state;
  if (!session.forCredit) return "uncredited";
  return session.score || session.isComplete ? outbox.state : "connected";
}

function show() {
  const percent = Math.round(100 * session.score) / 100;
  bar.dataset.state = situation();
  write(score, session.score && plan.words.score.replace("{n}", percent));
  write(state, plan.words[bar.dataset.state]);
  retry.hidden = bar.dataset.state !== "failed";
}

// A screen reader would repeat a text that is written again.
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function adopt(page) {
  const follow = () => (document.body.dataset.mdColorScheme = page.body.dataset.mdColorScheme);
  new MutationObserver(follow).observe(page.body, { attributeFilter: ["data-md-color-scheme"] });
  follow();
  // Another site may refuse to be framed, and would leave no way back.
  page.addEventListener("click", ({ target }) => {
    const link = target.closest("a[href^='http'], a[href^='/']");
    if (link && !String(link.href).startsWith(root)) link.target = "_blank";
  });
}

frame.addEventListener("load", () => frame.contentDocument?.body && adopt(frame.contentDocument));
retry.addEventListener("click", () => outbox.send());
addEventListener("online", () => outbox.flush());
// Browsers may block a commit once the page is closing. Shown again, Moodle stops using beacons.
document.addEventListener("visibilitychange", () => outbox.flush());
addEventListener("beforeunload", (event) => {
  if (outbox.state === "failed") event.preventDefault();
});
addEventListener("pagehide", () => session.finish());
addEventListener("pageshow", (event) => event.persisted && location.reload());

const named = (code) => plan.lessons.find((lesson) => lesson.code === code);
frame.src = (named(location.hash.slice(1)) ?? named(session.location) ?? plan.lessons[0]).url;
show();
