"""Inside the Pyodide worker: reads a student's file, for a block that may hold rows out."""

from __future__ import annotations

from typing import Any

from splitlab.experiment.sampling import held_out
from splitlab.tables import jobs


def read(request: dict[str, Any], data: bytes | None) -> dict[str, Any]:
    """`present` has the shares and the seed by which the block will deal the rows."""

    def training_rows(strata: list[str], groups: jobs.Groups) -> list[int]:
        present = request["present"]
        test_share, validation_share, seed = present["dealing"]
        names = groups if present.get("deal_by") == "group" else None
        test, validation = held_out(strata, test_share, validation_share, seed, names)
        return sorted(set(range(len(strata))) - {*test, *validation})

    return jobs.read(request, data, training_rows)
