// Two interpreters: the student's, and the examiner's, which holds the tests. All that passes
// between them is text. splitlab/sandbox/process.py sends the packs, and then job after job.

import { readFrame, writeLine } from "./frames.js";
import { readPack } from "./packs.js";
import { Halt, startPythons } from "./sealed-python.js";

const SPENT_BYTES = 200 * 2 ** 20; // WebAssembly never gives memory back

const readText = () => new TextDecoder().decode(readFrame());

onmessage = async ({ data: { allowance, overdue } }) => {
  const packs = [1, 2, 3, 4].map(() => readPack(new Blob([readFrame()]).stream()));
  const [student, examiner] = await startPythons(2, ...(await Promise.all(packs)));
  writeLine('{"ready": true}');
  student.isOverdue = () => Atomics.load(overdue, 0) === allowance[0];
  for (let order; (order = readText()); ) {
    const { milliseconds, keep } = JSON.parse(order);
    const [paper, request] = [readText(), readText()];
    Atomics.add(allowance, 0, 1);
    Atomics.store(allowance, 1, milliseconds);
    const result = examine(student, examiner, paper, request);
    Atomics.store(allowance, 1, 0);
    const spent = student.size() + examiner.size() > SPENT_BYTES;
    if (keep && !examiner.failure) examiner.remember();
    writeLine(JSON.stringify({ result, spent, halt: examiner.failure }));
    if (spent) break;
    student.reset();
    examiner.reset();
  }
  postMessage("done");
};

/** The result comes from the examiner alone, whatever the student's interpreter says. */
function examine(student, examiner, paper, request) {
  let result;
  const halted = () => JSON.stringify({ halt: student.failure ?? "crash" });
  examiner.onAsk = (message) => student.call(message) ?? halted();
  student.onAsk = (greeting) => {
    student.onAsk = (message) => examiner.call(message);
    result = examiner.call(`${request}\n${greeting}`);
    throw new Halt("over");
  };
  student.call(paper);
  return result ?? examiner.call(`${request}\n${halted()}`);
}
