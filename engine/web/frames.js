// The sandbox's pipes. In come frames: a length of four bytes, then so many. Out go lines of JSON.

const { stdin, stdout } = Deno;

/** Undefined once the pipe is closed. */
export function readFrame() {
  const head = read(4);
  return head && read(new DataView(head.buffer).getUint32(0));
}

function read(size) {
  const bytes = new Uint8Array(size);
  for (let done = 0; done < size; ) {
    const count = stdin.readSync(bytes.subarray(done));
    if (count === null) return undefined;
    done += count;
  }
  return bytes;
}

export function writeLine(text) {
  const bytes = new TextEncoder().encode(`${text}\n`);
  for (let done = 0; done < bytes.length; ) done += stdout.writeSync(bytes.subarray(done));
}
