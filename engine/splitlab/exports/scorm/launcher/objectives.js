// A second record of the passes, as SCORM's objectives. Each is a value of its own, so a visit
// cannot replace what another wrote meanwhile, as it does with the one text of results.

const element = (index, name) => `cmi.objectives.${index}.${name}`;
export const NUDGE = "~"; // may trail an id

export class Objectives {
  constructor(api) {
    this.api = api;
    this.ids = [];
    const count = parseInt(api.get("cmi.objectives._count")); // Open edX gives none
    for (let index = 0; !(index >= count); index++) {
      const id = api.get(element(index, "id"));
      if (!id && isNaN(count)) break;
      this.ids.push(id.replace(NUDGE, ""));
    }
    this.passed = new Set(this.ids.filter((id) => id && isDone(this.get(id, "status"))));
  }

  get(id, name) {
    return this.ids.includes(id) ? this.api.get(element(this.ids.indexOf(id), name)) : "";
  }

  /** The values that list those of `ids` that are new, and pass those of `passed`.
   * All are listed at once, so that two visits give each the same place. */
  changes(ids, passed) {
    const values = {};
    for (const id of ids.filter((id) => !this.ids.includes(id))) {
      values[element(this.ids.push(id) - 1, "id")] = id;
    }
    for (const id of ids.filter((id) => passed.includes(id) && !this.passed.has(id))) {
      this.passed.add(id);
      values[this.element(id, "status")] = "passed";
    }
    return values;
  }

  element(id, name) {
    return element(this.ids.indexOf(id), name);
  }
}

export const isDone = (status) => ["completed", "passed"].includes(status);
