"""MicroPython with engine/web/name-index.wat finds the names that it would without."""

from tests.support.runtimes import run_python

# So many names share 16-bit hashes in their hundreds, and fill several new pools.
NAMES = """
    class Holder:
        pass

    holder, words = Holder(), ["n%x%s" % (k * 7919, "é" * (k % 3)) for k in range(9000)]
    words += ["", "x" * 255, "split", "spli", "splits", "__name__x"]
    for word in words[::2]:
        setattr(holder, word, word)
    again = ["".join(list(word)) for word in words]
"""
FINDING = """
    print(again == words, len(set(again + words)))
    print([getattr(holder, word, None) for word in again[::2]] == words[::2])
    print(any(hasattr(holder, word) for word in again[1::2]))
    print(getattr("a b", "".join(["sp", "lit"]))(), len("y" * 256 + "z"))
"""


def test_names_are_found_as_in_cpython():
    assert run_python([NAMES, FINDING], "micropython") == run_python([NAMES, FINDING], "cpython")


def test_every_known_name_is_interned_and_no_other():
    count = 'print(sum([word is "".join(list(word)) for word in again[%d:9000:2]]))'
    assert run_python([NAMES, count % 0, count % 1], "micropython").split() == ["4500", "0"]


def test_a_missing_file_is_still_an_os_error():
    source = "try:\n    open('no such file')\nexcept OSError as error:\n    print(error.errno)"
    assert run_python(source, "micropython").strip() == "44"  # Emscripten's ENOENT
