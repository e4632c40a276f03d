// Which variant of a lesson is a student's own. They count from 1.

export const codesOf = (task) => task[5]; // see `MarkedTask`

/** One that the student has begun stays theirs, even if a new package has more. */
export function variantOf({ key, variants }, { student, results, course }) {
  const codes = new Set(results.split(".").map((entry) => entry.slice(0, -2)));
  const isBegun = (tasks) => tasks.some((task) => codesOf(task).some((code) => codes.has(code)));
  const count = variants.length;
  return 1 + variants.findIndex(isBegun) || handedIn(course, key, count) || variantById(student, key, count);
}

/** The one that the student's number gave, while the lesson was to be handed in. */
function handedIn(course, key, count) {
  try {
    const deal = JSON.parse(localStorage.getItem(`splitlab:${course}#${key}#~variant`)).current.snapshot;
    return deal.number && deal.variant <= count ? deal.variant : 0;
  } catch {
    return 0; // there is none, or the browser blocks storage
  }
}

/** FNV-1a, then stirred. The browser's own digests are missing over plain HTTP. */
export function variantById(student, key, count) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(`${student}\n${key}`)) {
    hash = Math.imul(hash ^ byte, 0x01000193);
  }
  const fraction = (Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> 0) / 2 ** 32;
  return 1 + Math.floor(fraction * count);
}
