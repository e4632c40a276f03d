// An LMS's API for SCORM 1.2, and how far its answers can be believed.

/** It stands in a frame above this one, or above the window that opened it. */
function findHost() {
  for (const start of [window, attempt(() => window.top.opener)]) {
    for (let frame = start; frame; frame = frame.parent === frame ? null : frame.parent) {
      if (attempt(() => frame.API.LMSInitialize)) return frame; // another origin throws
    }
  }
  return null;
}

export class Api {
  /** Without an LMS, or if it refuses, this is not `connected`, and reads and writes nothing. */
  constructor() {
    this.host = findHost();
    this.api = this.host?.API;
    this.connected = this.call("LMSInitialize", "");
  }

  get(name) {
    return this.connected ? String(attempt(() => this.api.LMSGetValue(name)) ?? "") : "";
  }

  /** Gives the names that the LMS refused. */
  set(values) {
    const takes = (name) => this.connected && this.call("LMSSetValue", name, values[name]);
    return Object.keys(values).filter((name) => !takes(name));
  }

  /** "stored", "refused", or "beacon": Moodle says "true" for a beacon, which gets no reply. */
  commit() {
    const { navigator } = this.host;
    const { sendBeacon } = navigator;
    let outcome = "stored";
    navigator.sendBeacon = (...request) => {
      outcome = "beacon";
      return sendBeacon.apply(navigator, request);
    };
    const isTrue = this.call("LMSCommit", "");
    navigator.sendBeacon = sendBeacon;
    return isTrue ? outcome : "refused";
  }

  finish() {
    if (this.connected) this.call("LMSFinish", "");
    this.connected = false;
  }

  call(method, ...values) {
    return String(attempt(() => this.api[method](...values))) === "true";
  }
}

const PATIENCE_MS = 10_000;

/** "open", "locked" or "down". An LMS serves a package only to those who are logged in. */
export async function askServer() {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const reply = await fetch(import.meta.url, { cache: "no-store", redirect: "manual", signal });
    if (reply.type === "opaqueredirect" || [401, 403].includes(reply.status)) return "locked";
    return reply.status < 500 ? "open" : "down";
  } catch {
    return "down";
  }
}

export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
