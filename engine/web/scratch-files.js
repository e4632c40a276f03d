// An interpreter's files, which exist only in memory. /tmp is new for each job, and all else is
// read-only.

const SCRATCH = "/tmp";
const MAX_BYTES = 64 * 2 ** 20; // that one job may write
const ENTRY_BYTES = 4096;
const [ENOSPC, EROFS] = [51, 69];

export class ScratchFiles {
  #FS;
  #mount;
  #room;

  constructor(FS) {
    this.#FS = FS;
    for (const name of FS.readdir("/dev")) {
      const isDevice = !FS.isDir(FS.lstat(`/dev/${name}`).mode);
      if (isDevice && name !== "null") FS.unlink(`/dev/${name}`);
    }
    const { dir, file, chrdev, link } = FS.filesystems.MEMFS.ops_table;
    const growth = (node, size = 0) => Math.max(0, size - (node.usedBytes ?? 0));
    for (const { node } of [dir, file, chrdev, link]) {
      this.#guard(node, "setattr", (node, { size }) => growth(node, size));
    }
    for (const name of ["mknod", "rename", "unlink", "rmdir", "symlink"]) {
      this.#guard(dir.node, name, () => ENTRY_BYTES);
    }
    this.#guard(file.stream, "write", ({ node }, _, __, size, at) => growth(node, at + size));
  }

  reset() {
    const FS = this.#FS;
    FS.streams.length = 0;
    for (const mode of ["r", "r+", "r+"]) FS.open("/dev/null", mode);
    FS.chdir("/");
    if (this.#mount) FS.unmount(SCRATCH);
    FS.nextInode = 1_000_000;
    this.#mount = FS.mount(FS.filesystems.MEMFS, {}, SCRATCH).mount;
    this.#room = MAX_BYTES;
  }

  /** Each compiled module under `root`, as [path, content]. */
  *bytecode(root, folder = "") {
    const FS = this.#FS;
    for (const name of FS.readdir(`${root}/${folder}`).slice(2)) {
      const path = `${root}/${folder}${name}`;
      if (FS.isDir(FS.stat(path).mode)) yield* this.bytecode(root, `${folder}${name}/`);
      else if (name.endsWith(".pyc")) yield [folder + name, FS.readFile(path)];
    }
  }

  /** The operation's first argument is a node, or a stream of one. */
  #guard(operations, name, cost) {
    const real = operations[name];
    operations[name] = (target, ...rest) => {
      if ((target.node ?? target).mount !== this.#mount) throw new this.#FS.ErrnoError(EROFS);
      const bytes = cost(target, ...rest);
      if (!(bytes <= this.#room)) throw new this.#FS.ErrnoError(ENOSPC);
      this.#room -= bytes;
      return real(target, ...rest);
    };
  }
}
