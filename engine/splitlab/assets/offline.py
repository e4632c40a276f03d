"""Lists a finished site's files for the service worker, engine/web/service-worker.js."""

from __future__ import annotations

import re
from pathlib import Path

from splitlab.assets.packs import compact_json
from splitlab.assets.site import NAMED_BY_CONTENT, SERVICE_WORKER, digest
from splitlab.assets.variant_bundles import bundled
from splitlab.ui import embedding

LIST = "splitlab-offline.json"
VERSION = 1
UNUSED_SUFFIXES = (".map", ".xml.gz", embedding.ENDING)
NEVER_SERVED = ("CNAME", "_headers", "_redirects", "404.html", LIST, SERVICE_WORKER)
SIZE = re.compile(rb'(?<= data-offline-kilobytes=)"?\d+"?')


def write_offline(site: Path | str) -> None:
    """Call once the site is complete. A site without an `offline` block is left as it is."""
    root = Path(site)
    if not (root / SERVICE_WORKER).exists():
        return
    paths = {path.relative_to(root).as_posix(): path for path in sorted(root.rglob("*"))}
    paths = {name: path for name, path in paths.items() if path.is_file() and _is_needed(name)}
    paths = bundled(root, paths)
    kilobytes = sum(path.stat().st_size for path in paths.values()) // 1000
    files = [_entry(name, path, kilobytes) for name, path in paths.items()]
    listing = {
        "version": VERSION,
        "release": digest(compact_json(files).encode()),
        "bytes": sum(size for _, _, size in files),
        "files": files,
    }
    (root / LIST).write_text(compact_json(listing), "utf-8")


def _is_needed(name: str) -> bool:
    hidden = any(part.startswith(".") for part in name.split("/"))
    return not (hidden or name in NEVER_SERVED or name.endswith(UNUSED_SUFFIXES))


def _entry(name: str, path: Path, kilobytes: int) -> tuple[str, str, int]:
    """Name, digest and size. The digest is empty where the name holds one."""
    if NAMED_BY_CONTENT.match(name):
        return name, "", path.stat().st_size
    content = path.read_bytes()
    if name.endswith(".html"):
        # Written into the page, so that showing the size costs a visitor no request.
        content, found = SIZE.subn(b'"%d"' % kilobytes, content)
        if found:
            path.write_bytes(content)
    return name, digest(content), len(content)
