import io

import openpyxl


def workbook(*merged, **sheets):
    """An .xlsx file, from each sheet's rows. Ranges such as "A2:A5" are merged in the last."""
    book, result = openpyxl.Workbook(write_only=not merged), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    book.save(result)
    return result.getvalue()
