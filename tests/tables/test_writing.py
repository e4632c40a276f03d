import csv
import io
import random

import pytest

from splitlab.tables.cells import typed_number
from splitlab.tables.problems import TableError
from splitlab.tables.reading import read_table
from splitlab.tables.selection import Choice, select
from splitlab.tables.writing import write_columns, write_csv, write_table
from tests.support.runtimes import run_python

WORDS = ["=1+1", "+x", "-", "@a", "NA", "?", "007", "1,5", "3 kg", "'q", "a,b;c", '<&">', "花瓣"]
WORDS += ["5'", "'1'", "-2'", "no", "# one", "Total", "a|b", "x: y"]
WORDS += ["'1001", "'=a", "No", "-2", "40-49", "'", '"']
CODES = [["1001", "1002"], ["1,5", "2,5"], ["NA", "EU"], ["3 kg", "4 kg"], ["-1", "+1"], ["?"]]
NUMBERS = [0.0, -1.5, 1.234, 0.1 + 0.2, 1e300, 5e-324, 1e9 + 1, 123456789.123456789]


def dataset_of(text, target):
    data = select(read_table(text.encode()), Choice(target)).dataset
    return [column.values for column in data.columns] + [data.targets]


def test_a_spreadsheet_sees_no_formula():
    text = write_csv(["=a", "b"], [["=1+1", -2], ["007", None], ['say "hi"', 0.5]])
    assert text == '\ufeff\'=a,b\r\n\'=1+1,-2\r\n007,\r\n"say ""hi""",0.5\r\n'


def test_text_that_is_no_formula_stays_as_typed():
    header = ["2020", "age", "sign", "class"]
    columns = [["1001", "007"], ["40-49", "NA"], ["+", "-2"], ["'q", "-"]]
    text = write_table(header, columns)
    assert list(csv.reader(io.StringIO(text[1:]))) == [header, *map(list, zip(*columns))]
    assert dataset_of(text, "class") == columns


def test_a_file_that_release_0_3_exported_still_reads():
    text = "\ufeff'2020,list,type,\"ripe\"\r\n'1001,\"'1,5\",'NA,'-\r\n'007,\"a;b\",''q,'+\r\n"
    assert list(read_table(text.encode()).columns) == ["2020", "list", "type", "ripe"]
    assert dataset_of(text, "ripe") == [["1001", "007"], ["1,5", "a;b"], ["NA", "'q"], ["-", "+"]]


@pytest.mark.parametrize("header", ['"x","y"', "x,y", 'x,"y, or not"'])
def test_the_quotation_marks_of_other_programs_make_no_categories(header):
    text = f'\ufeff{header}\r\n"1,234.5","a"\r\n"2,000.5","b"\r\n'
    assert dataset_of(text, header[2:].strip('",'))[0] == [1234.5, 2000.5]


def test_the_page_writes_numbers_as_they_were_typed():
    chance = random.Random(0)
    typed = [f"{k / 100:g}" for k in range(1, 2000)]
    typed += [f"{chance.uniform(-999, 999):.{chance.randint(3, 15)}g}" for _ in range(2000)]
    source = f"""
        from splitlab.tables.writing import write_columns
        print(write_columns(["x"], [[float(text) for text in {" ".join(typed)!r}.split()]]))
    """
    assert run_python(source, "micropython").split()[1:] == typed


@pytest.mark.parametrize("write", [write_columns, write_table])
@pytest.mark.parametrize("seed", range(100))
def test_what_is_written_reads_back_the_same(seed, write):
    chance = random.Random(seed)
    header = chance.sample(WORDS, chance.randint(2, 5))
    size = chance.randint(1, 12)
    kinds = [chance.choice([WORDS, NUMBERS, *CODES]) + [None] for _ in header[1:]]
    kinds.append(chance.choice([WORDS, *CODES]))
    columns = [chance.choices(kind, k=size) for kind in kinds]
    header = [word + " (name)" for word in header]
    if seed % 2:
        header[:2] = chance.sample(["2020", "NA", "no", "=b", "0.5"], 2)
    text = write(header, columns)
    assert list(read_table(text.encode()).columns) == header
    assert dataset_of(text, header[-1]) == columns


@pytest.mark.parametrize("seed", range(20))
def test_any_bytes_give_a_table_or_a_message(seed):
    chance = random.Random(seed)
    pieces = [b",", b",", b";", b"\n", b"\n", b'"', b"1", b"2.5", b"a", b" ", b"\xe9", b"\0", b"'"]
    for _ in range(50):
        data = b"".join(chance.choices(pieces, k=chance.randint(0, 40)))
        try:
            table = read_table(b"a,b\n" * chance.randint(0, 1) + data)
            assert select(table, Choice("b")).dataset.size > 0
        except TableError as error:
            assert error.explain("page")


def test_typed_numbers():
    good = {"3": 3, "-1.5": -1.5, "1,5": 1.5, "0,125": 0.125, "−2e3": -2000, ".5": 0.5}
    assert {text: typed_number(text) for text in good} == good
    for text in [
        "",
        "-",
        "e",
        "1,234",
        "1_0",
        "inf",
        "nan",
        "1e999",
        "1.2.3",
        "1 2",
        "x1",
        "e5",
        "1e",
        "--1",
    ]:
        assert typed_number(text) is None
