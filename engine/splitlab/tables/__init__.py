"""Tables as people save them: one reader for the command line, the build and the page.

    CSV ─ decoding ─ records ─┐
    workbook ─ merged ────────┼─ reading ─▶ Table ─ columns ─ selection ─▶ Dataset ─ plane ─▶ points
    weka (ARFF) ──────────────┘

`loading.load_table` goes the whole way. A value is changed, or a row left out, only where the file
proves it. Otherwise it stays as typed, or a `TableError` asks and offers the options that answer.

`cells`, `limits`, `sheet` and `writing` also run on MicroPython; the rest needs CPython or Pyodide.
"""
