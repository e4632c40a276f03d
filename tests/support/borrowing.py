"""Two lessons, of which the second uses an exercise of the first."""

LENDER = """\
# Halves

```exercise
id: half
title: half
setup: numbers = [8, 12]
starter: "def half(x): ..."
solution: "def half(x): return x / 2"
tests: check(half, 4, expected=2)
```
"""
BORROWER = """\
# Quarters

```exercise
id: quarter
uses: halves#half
starter: "def quarter(x): ..."
solution: "def quarter(x): return half(half(x))"
tests: check(quarter, numbers[0], expected=2)
```
"""
LESSONS = {"01-halves": LENDER, "02-quarters": BORROWER}
