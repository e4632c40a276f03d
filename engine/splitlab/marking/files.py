"""The content of every file that is given, in folders and in zips. Nothing is unpacked to disk."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from splitlab.marking.report import Report
from splitlab.saved_work.hand_in_file import MAX_BYTES, MAX_MEGABYTES

MAX_ZIP_FILES = 20_000
MAX_ZIP_MEGABYTES = 1000  # unpacked, with the zips inside it
ZIP_START = b"PK\3\4"
BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others unpack past any limit at once
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)
TOO_LARGE = f"It is over {MAX_MEGABYTES} MB, too large to be a student's answers."

Found = tuple[str, bytes]  # a path, which may lead into a zip, and the content


def contents(
    given: Iterable[Path], is_spared: Callable[[Path], bool], report: Report
) -> Iterator[Found]:
    paths = {path.resolve(): path for each in given for path in _files_within(each)}
    for path in paths.values():
        if not is_spared(path):
            try:
                with path.open("rb") as file:
                    yield from _in_file(str(path), file, report)
            except OSError as error:
                report.leave_out(str(path), f"{error.strerror or 'It is damaged'}.")


def _files_within(given: Path) -> list[Path]:
    if not given.is_dir():
        return [given]
    found = (path for path in given.rglob("*") if path.is_file())
    return sorted(path for path in found if not _is_hidden(path.relative_to(given).parts))


def _is_hidden(parts: Iterable[str]) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in parts if part != "..")


def _in_file(name: str, file: IO[bytes], report: Report) -> Iterator[Found]:
    start = file.read(len(ZIP_START))
    if start == ZIP_START:
        yield from _Unpacking(report).zip(name, file, is_inner=False)
    elif len(content := start + file.read(MAX_BYTES)) > MAX_BYTES:
        report.leave_out(name, TOO_LARGE)
    else:
        yield name, content


class _Unpacking:
    """One zip, and those that students have uploaded into it, which share its limits."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.files_left = MAX_ZIP_FILES
        self.bytes_left = MAX_ZIP_MEGABYTES * 1_000_000

    def zip(self, name: str, file: IO[bytes], is_inner: bool) -> Iterator[Found]:
        try:
            archive = zipfile.ZipFile(file)
        except DAMAGE:
            self.report.leave_out(name, "The zip is damaged. Download it again.")
            return
        with archive:
            entries = [entry for entry in archive.infolist() if _is_wanted(entry)]
            if why := self._refusal(entries, is_inner):
                self.report.leave_out(name, why)
                return
            for entry in sorted(entries, key=lambda entry: entry.filename):
                yield from self._entry(f"{name}/{entry.filename}", archive, entry, is_inner)

    def _refusal(self, entries: list[zipfile.ZipInfo], is_inner: bool) -> str:
        size = sum(entry.file_size for entry in entries if entry.file_size <= MAX_BYTES)
        if any(entry.filename in ("[Content_Types].xml", "mimetype") for entry in entries):
            return "It is an office document, and no file that the course saved."
        if is_inner and size > MAX_BYTES:
            return f"A zip inside a zip may unpack to {MAX_MEGABYTES} MB. Give it by itself."
        if len(entries) > self.files_left or size > self.bytes_left:
            limit = f"{MAX_ZIP_FILES:,} files and {MAX_ZIP_MEGABYTES:,} MB unpacked"
            return f"The zip is past the limit of {limit}."
        self.files_left -= len(entries)
        self.bytes_left -= size
        return ""

    def _entry(
        self, name: str, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, is_inner: bool
    ) -> Iterator[Found]:
        if entry.file_size > MAX_BYTES:
            self.report.leave_out(name, TOO_LARGE)
            return
        if entry.flag_bits & 1 or entry.compress_type not in BOUNDED:
            why = "It has a password, or is packed in an unusual way. Unpack it, and give the file."
            self.report.leave_out(name, why)
            return
        try:
            with archive.open(entry) as part:
                content = part.read(entry.file_size + 1)  # fails if it is longer than it says
        except (*DAMAGE, OSError):
            self.report.leave_out(name, "It is damaged in the zip.")
            return
        if not content.startswith(ZIP_START):
            yield name, content
        elif is_inner:
            self.report.leave_out(name, "It is a zip in a zip in a zip. Give it by itself.")
        else:
            yield from self.zip(name, io.BytesIO(content), is_inner=True)


def _is_wanted(entry: zipfile.ZipInfo) -> bool:
    return not (entry.filename.endswith("/") or _is_hidden(PurePosixPath(entry.filename).parts))
