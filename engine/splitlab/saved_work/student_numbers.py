"""A student number however it is typed, and the variant that follows from it."""

from __future__ import annotations

from splitlab.trees.random_state import mixed

FULL_WIDTH = 0xFEE0  # from "！" down to "!"
ZEROS = (0x660, 0x6F0, 0x966)  # of the Arabic, Persian and Devanagari digits
UNSEEN = "\u00a0\u200b\u200e\u200f\u2009\u202f\u2060\u3000\ufeff"  # spaces that come with a paste


def plain_number(number: str) -> str:
    """In lower case and ordinary digits, with no spaces."""
    return "".join("".join([_plain(each) for each in number if each not in UNSEEN]).lower().split())


def variant_for(number: str, count: int) -> int:
    """From 1 to `count`, or 0 for a page without variants. Files that are handed in rely on this
    rule, so it must never change.

    Only ASCII letters and digits count, as the runtimes disagree on the case of others, and no
    leading zeros, which a spreadsheet drops. Variant n takes one student in n from the earlier
    ones, so raising the count moves students only to the new variants.
    """
    codes = [ord(each) for each in plain_number(number) if "0" <= each <= "9" or "a" <= each <= "z"]
    while codes and codes[0] == ord("0"):
        codes.pop(0)
    student = mixed(tuple(codes))
    return max([0] + [n for n in range(1, count + 1) if mixed((n, 0), student) % n == 0])


def _plain(character: str) -> str:
    code = ord(character)
    for zero in ZEROS:
        if zero <= code <= zero + 9:
            return str(code - zero)
    return chr(code - FULL_WIDTH) if "！" <= character <= "～" else character
