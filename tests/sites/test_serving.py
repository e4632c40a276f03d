"""After any edits, whatever is opened next is what a fresh build would give."""

import json
import re

import pytest

from tests.course.support import MIX, article, nav_of, quiz
from tests.support.courses import build_site, write_course
from tests.support.homework import homework, weather
from tests.support.serving import serving

LESSONS = {"a": f"# A\n\nAlpha.\n\n{quiz()}", "b": f"# B\n\n{MIX}", "homework": homework(2)}
FILES = {
    "docs/index.md": "# Home\n\n```syllabus\n```\n",
    "docs/about.md": "# About us\n\nWords.",
    "docs/zh/index.md": "# 首页\n\n```syllabus\n```\n",
    "lessons/zh/b.md": "# 乙\n\n```entropy\nid: mix\n```\n",
    "lessons/weather.csv": weather(),
}
EDITS = [
    {"lessons/a.md": ("Alpha.", "Beta.\n\n## More")},
    {"lessons/a.md": ("## More", quiz("second")), "docs/index.md": ("Home", "Home\n\nHi.")},
    {
        "lessons/zh/b.md": ("# 乙", "# 乙\n\n新的话。"),
        "lessons/homework.md": ("days of play", "fine days"),
    },
    {"lessons/weather.csv": ("sun", "bright")},
    {"lessons/a.md": ("# A", "---\nformerly: old\n---\n# Another"), "lessons/c.md": ("", "# C")},
    {"lessons/c.md": None},
]


def seen(name, text):
    if name.endswith(".json"):
        return sorted(json.loads(text)["docs"], key=lambda entry: entry["location"])
    if "<article" in text:
        return article(text), nav_of(text)
    return re.sub(r"<script>\s*var livereload.*?</script>", "", text, flags=re.DOTALL)


@pytest.mark.parametrize("command", ["mkdocs", "dirty"])
def test_every_page_follows_every_edit(tmp_path, command):
    course, fresh = write_course(tmp_path / "course", LESSONS, FILES), tmp_path / "fresh"
    with serving(course, command) as served:
        for edits in EDITS:
            with served.editing():
                for name, change in edits.items():
                    path = course / name
                    if change is None:
                        path.unlink()
                    else:
                        text = path.read_text("utf-8") if change[0] else ""
                        assert change[0] in text
                        path.write_text(text.replace(*change), "utf-8")
            if len(edits) > 1:  # the server may have seen only some of them
                with served.editing():
                    (course / "lessons/b.md").touch()
            build_site(course, fresh)
            paths = {*fresh.rglob("*.html"), *fresh.rglob("search_index.json")}
            # Backwards, so that a block alone is asked for before its page and its language.
            for path in sorted(paths - set(fresh.rglob("404.html")), reverse=True):
                name, wanted = path.relative_to(fresh).as_posix(), path.read_text("utf-8")
                assert seen(name, served.read(name)) == seen(name, wanted), (edits, name)
                for asset in re.findall(r"assets/splitlab/[\w.]+\.(?:css|js)", wanted):
                    assert served.read(asset)
        assert served.read("lessons/c/") is served.read("zh/lessons/c/") is None
    assert not [line for line in served.log if line.startswith("ERROR")]


def test_a_translation_is_built_only_when_it_is_opened(tmp_path):
    with serving(write_course(tmp_path, LESSONS, FILES), "dirty") as served:
        for text in ("# A\n\nOne.", "# A\n\nTwo."):
            with served.editing():
                (tmp_path / "lessons/a.md").write_text(text)
        assert "Two." in served.read("zh/lessons/a/")
    assert sum("Building the translation" in line for line in served.log) == 2  # one at the start


def test_zensical_follows_a_removed_lesson_and_outlives_a_broken_configuration(tmp_path):
    config = write_course(tmp_path, {"a": "# A", "b": "# B"}) / "mkdocs.yml"
    written = config.read_text()
    with serving(tmp_path, "zensical") as served:
        with served.editing():
            config.write_text("site_name: [")
        assert served.read("lessons/b/")
        with served.editing():
            (tmp_path / "lessons/b.md").unlink()
        with served.editing():
            config.write_text(written)
        assert served.read("lessons/b/") is None
        assert nav_of(served.read("lessons/a/"))[-1] == "A"
    assert "Traceback" not in "".join(served.log)
