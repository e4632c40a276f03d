"""A short name for one set of variants, by which two exports of a lesson are told apart."""

from __future__ import annotations

import hashlib
import json

LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that looks like another
LENGTH = 5


def digest_of(*contents: object) -> str:
    return hashlib.sha256(json.dumps(contents).encode()).hexdigest()


def set_code(digest: str) -> str:
    """Students may see it. So digest more than the seed, which is easily found by trying."""
    return "".join(LETTERS[byte % len(LETTERS)] for byte in bytes.fromhex(digest)[:LENGTH])
