"""The one way in and out for work, whether it is in storage, in a link or in a progress file.

    RECORD = {"version": 2, "kind": "quiz", "current": WORK or null, "aside": [WORK, ...],
              "scores": {REVISION: {"result": …, "attempts": 2, "answer_seen": false}}}
    WORK = {"revision": "…", "time": milliseconds since 1970, "passed": false, "snapshot": {…},
            "origin": "link"}

`current` is on show, and `aside` waits for the student's choice. A tree block's snapshot has only
the keys that differ from the start, and an `origin` while it cannot pass. A quiz's has the `keys`
of its choices, and in a variant a digest of the `data`.

Only work that did not begin as the student's own has an `origin`, and only a score with
part of the marks has a `part`. Every earlier version is read, and only the latest is written.
Version 1 counted no attempts, and its passes are never flagged.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.saved_work.json_text import field
from splitlab.saved_work.records import ORIGINS, OWN, Record, Work
from splitlab.saved_work.revisions import LEGACY
from splitlab.saved_work.score import RESULTS, Score

if TYPE_CHECKING:
    from typing import Any

    from splitlab.saved_work.json_text import Json

VERSION = 2
MAX_ATTEMPTS = 10**9


def record_as_json(record: Record) -> Json:
    return {
        "version": VERSION,
        "kind": record.kind,
        "current": work_as_json(record.current) if record.current else None,
        "aside": [work_as_json(work) for work in record.aside],
        "scores": {revision: _score_as_json(score) for revision, score in record.scores.items()},
    }


def _score_as_json(score: Score) -> Json:
    data: Json = {
        "result": score.result,
        "attempts": score.attempts,
        "answer_seen": score.answer_seen,
    }
    if score.part:
        data["part"] = score.part
    return data


def work_as_json(work: Work) -> Json:
    data = {
        "revision": work.revision,
        "time": work.time,
        "passed": work.passed,
        "snapshot": work.snapshot,
    }
    if work.origin:
        data["origin"] = work.origin
    return data


def record_from_json(data: Any) -> Record:
    """Raises ValueError for anything but a whole record of a known version."""
    version = field(data, "version", int)
    if version not in (1, VERSION):
        raise ValueError("unknown version")
    record = Record(field(data, "kind", str))

    def read(work: Any) -> Work | None:
        return _work(work) if version == VERSION else _work_1(work, record)

    record.current = None if data.get("current") is None else read(data["current"])
    record.aside = [work for work in map(read, field(data, "aside", list)) if work]
    if version == VERSION:
        for revision, score in field(data, "scores", dict).items():
            record.add_score(revision, _score(score))
    return record


def shared_from_json(data: Any, version: int) -> tuple[str, Json | None]:
    """The revision and the snapshot in a link. Raises ValueError."""
    kind, revision = field(data, "kind", str), field(data, "revision", str)
    snapshot = None if data.get("snapshot") is None else field(data, "snapshot", dict)
    if version == VERSION:
        return revision, snapshot
    return _revision_1(kind, revision), _snapshot_1(kind, snapshot or {})


def _work(data: Any) -> Work:
    revision, time = field(data, "revision", str), field(data, "time", int)
    passed, snapshot = field(data, "passed", bool), field(data, "snapshot", dict)
    origin = data.get("origin", OWN)
    if origin not in ORIGINS:
        raise ValueError("unknown origin")
    return Work(revision, time, passed, snapshot, origin)


def _score(data: Any) -> Score:
    attempts, part = field(data, "attempts", int), data.get("part", 0)
    if not (0 <= attempts <= MAX_ATTEMPTS and type(part) in (int, float) and 0 <= part < 1):
        raise ValueError("bad attempts or part")
    return Score(_result(data), attempts, field(data, "answer_seen", bool), part)


def _result(data: Json) -> str | None:
    if data.get("result") not in RESULTS:
        raise ValueError("unknown result")
    return data.get("result")


# Version 1 kept the result with the work and again in its snapshot, and counted no attempts.


def _work_1(data: Any, record: Record) -> Work | None:
    """Its result goes into the record's scores. None if the work held nothing else."""
    revision = _revision_1(record.kind, field(data, "revision", str))
    time, old, result = field(data, "time", int), field(data, "snapshot", dict), _result(data)
    # After a pass, nothing tells whether the answer was shown before it.
    seen = old.get("revealed") is True and result != "passed"
    record.add_score(revision, Score(result, 0, seen))
    snapshot = _snapshot_1(record.kind, old)
    return Work(revision, time, result == "passed", snapshot) if snapshot else None


def _revision_1(kind: str, revision: str) -> str:
    """A quiz's revision is computed as it was then, and unreadable work has none."""
    return revision if kind == "quiz" or not revision else LEGACY + revision


def _snapshot_1(kind: str, snapshot: Json) -> Json | None:
    if kind == "quiz" and snapshot.get("given") in ("", []):
        return None
    return {key: snapshot[key] for key in snapshot if key not in ("solved", "best")} or None
