"""Tables as people save them: one reader for the command line, the build and the page.

bytes ─ decoding ─ records ─ reading ─▶ Table ─ columns ─ selection ─▶ Dataset ─ plane ─▶ points

`cells`, `limits`, `sheet` and `writing` also run on MicroPython; the rest needs CPython or Pyodide.
"""
