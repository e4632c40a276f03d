// The entries of a text of results. splitlab/saved_work/lms_results.py defines and merges them.

const HEAD = "splitlab2";
const HEADS = ["splitlab1", HEAD];
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const FIRST_PART = 6 * DIGITS.length;
const STEPS = 1680;

export function entriesOf(text) {
  const [head, ...entries] = text.split(".");
  return HEADS.includes(head) ? entries.filter(Boolean) : [];
}

export const textOf = (entries) => [HEAD, ...entries].join(".");
export const codeOf = (entry) => entry.slice(0, -2);
const isPass = (entry) => "EF".includes(entry.at(-2));
export const passOf = (code) => `${code}EB`;
export const passedIn = (text) => entriesOf(text).filter(isPass).map(codeOf);

/** How much of its task's marks an entry holds. */
export function stepsOf(entry) {
  if (isPass(entry)) return STEPS;
  const number = DIGITS.indexOf(entry.at(-2)) * DIGITS.length + DIGITS.indexOf(entry.at(-1));
  return Math.max(0, Math.floor((number - FIRST_PART) / 2));
}

/** Whether one text holds marks that the other lacks. */
export function addsTo(text, other) {
  const held = new Map();
  for (const entry of entriesOf(other)) {
    held.set(codeOf(entry), Math.max(stepsOf(entry), held.get(codeOf(entry)) ?? 0));
  }
  return entriesOf(text).some((entry) => stepsOf(entry) > (held.get(codeOf(entry)) ?? 0));
}
