// The entries of a text of results. splitlab/saved_work/lms_results.py defines and merges them.

const HEAD = "splitlab1";

export function entriesOf(text) {
  const [head, ...entries] = text.split(".");
  return head === HEAD ? entries.filter(Boolean) : [];
}

export const textOf = (entries) => [HEAD, ...entries].join(".");
export const codeOf = (entry) => entry.slice(0, -2);
export const isPass = (entry) => "EF".includes(entry.at(-2));
export const passOf = (code) => `${code}EB`;
export const passedIn = (text) => entriesOf(text).filter(isPass).map(codeOf);
