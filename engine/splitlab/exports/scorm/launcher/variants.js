// Which variant of a lesson is a student's own. They count from 1.

export const codesOf = (task) => task[5]; // see `MarkedTask`

/** One that the student has begun stays theirs, even if a new package has more. */
export function variantOf({ key, variants }, { student, results }) {
  const codes = new Set(results.split(".").map((entry) => entry.slice(0, -2)));
  const isBegun = (tasks) => tasks.some((task) => codesOf(task).some((code) => codes.has(code)));
  return 1 + variants.findIndex(isBegun) || variantById(student, key, variants.length);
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
