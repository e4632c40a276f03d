// What Deno runs for splitlab.sandbox, with no permission at all. The first frame is sandbox.js,
// which works in a thread of its own, so that this one can end code that is stuck in a single call.

import { readFrame, writeLine } from "./frames.js";

const GRACE_MS = 1500; // for the other thread to stop the code by itself, and keep what has passed

const allowance = new Int32Array(new SharedArrayBuffer(8)); // a job's number, and its ms or 0
const overdue = new Int32Array(new SharedArrayBuffer(4)); // the number of a job that is out of time
const script = new Blob([readFrame()], { type: "text/javascript" });
const worker = new Worker(URL.createObjectURL(script), { type: "module" });
worker.onmessage = () => Deno.exit();
worker.postMessage({ allowance, overdue });

// Time is the processor's, so a busy computer gives the same marks as an idle one.
let watched, began;
setInterval(() => {
  const { user, system } = process.cpuUsage();
  const now = (user + system) / 1000;
  const [job, allowed] = allowance;
  if (job !== watched || !allowed) [watched, began] = [job, now];
  if (!allowed || now - began < allowed) return;
  Atomics.store(overdue, 0, job);
  if (now - began < allowed + GRACE_MS) return;
  writeLine('{"halt": "time"}');
  Deno.exit();
}, 50);
