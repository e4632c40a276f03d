"""Reads the search's index of a built site, whether MkDocs or Zensical made it."""

import json
import re
from html import unescape

import yaml

STACKED = re.compile(r"<m(frac|sub|sup|sqrt)")


def entries_of(folder):
    if (folder / "search.json").exists():
        return json.loads((folder / "search.json").read_text("utf-8"))["items"]
    return json.loads((folder / "search/search_index.json").read_text("utf-8"))["docs"]


def unreadable_in(folder):
    """Each listing that is YAML, and each fraction or index that has run into its neighbours."""
    entries = entries_of(folder)
    text = "\n".join(f"{each['title']} {each['text']}" for each in entries).replace("\u200b", "")
    listings = map(_bare, re.findall(r"<pre>.*?</pre>", text, re.DOTALL))
    pages = {each["location"].partition("#")[0] for each in entries}
    html = "".join((folder / page / "index.html").read_text("utf-8") for page in pages)
    formulas = {_bare(each) for each in re.findall("<math.*?</math>", html) if STACKED.search(each)}
    assert formulas
    # A short one, such as "pk" or "1018", could be any word or number.
    flattened = [each for each in formulas if len(each) > 4 and each in unescape(text)]
    return [*filter(_is_yaml, listings), *flattened]


def _bare(markup):
    return unescape(re.sub("<[^>]*>", "", markup))


def _is_yaml(listing):
    if "```" in listing or listing.startswith("---"):
        return True
    try:
        read = yaml.safe_load(listing)
    except yaml.YAMLError:
        return False
    first = read[0] if isinstance(read, list) and read else read
    is_json = listing.startswith(("{", "["))
    return isinstance(first, dict) and not is_json and all(" " not in str(key) for key in first)
