"""An edit builds only what it changed."""

from splitlab.course.building import BuildCache
from splitlab.course.course import Course
from splitlab.features.validation.compare_models import CompareModels
from tests.course.support import MIX, quiz, write_files
from tests.support.courses import write_course

TABLE = "```playground\nid: table\ndata: t.csv\ntarget: c\nx: a\ny: b\n```\n{{ table.leaves }}\n"
FILES = {
    "lessons/a.md": "# A\n\n" + MIX + quiz(answer="{{ mix.n }}"),
    "lessons/b.md": TABLE,
    "lessons/t.csv": "a,b,c\n1,1,p\n2,2,q\n",
    "docs/progress.md": "```progress\nid: all\n```\n",
}


def rebuilt(folder, changes):
    cache = BuildCache()
    before = Course(write_files(folder, FILES), cache).render().pages
    after = Course(write_files(folder, changes), cache).render().pages
    fresh = Course(folder).render().pages
    assert [page.markdown for page in after.values()] == [page.markdown for page in fresh.values()]
    return [
        name
        for uri, page in after.items()
        for name, result in page.blocks.items()
        if result is not before[uri].blocks[name]
    ]


def edited(old, new):
    return {"lessons/a.md": FILES["lessons/a.md"].replace(old, new)}


def test_prose_builds_no_block(tmp_path):
    assert rebuilt(tmp_path, edited("# A\n", "# A\n\nMore words.\n")) == []


def test_a_block_and_what_reads_it(tmp_path):
    assert rebuilt(tmp_path, edited("red: 7", "red: 8")) == ["all", "mix", "sum"]


def test_a_block_whose_readers_see_no_change(tmp_path):
    assert rebuilt(tmp_path, edited("red: 7, blue: 3", "red: 6, blue: 4")) == ["mix"]


def test_a_data_file(tmp_path):
    assert rebuilt(tmp_path, {"lessons/t.csv": "a,b,c\n1,1,p\n2,2,q\n3,3,p\n"}) == ["table"]


def test_a_title_reaches_the_progress_page(tmp_path):
    assert rebuilt(tmp_path, edited("# A", "# B")) == ["all"]


def test_rewording_keeps_saved_work(tmp_path):
    def revision(text):
        pages = Course(write_files(tmp_path, {"lessons/a.md": text})).render().pages
        return pages["lessons/a.md"].blocks["sum"].revision

    assert revision(quiz()) == revision(quiz(question="One plus one?")) != revision(quiz(answer=3))


def test_a_costly_check_runs_once():
    cache, runs = BuildCache(), []
    for key in ("a", "b", "a"):
        assert cache.cached(key, lambda key=key: runs.append(key) or key) == key
    assert runs == ["a", "b"]


def test_an_edit_makes_only_its_own_page_and_those_that_sum_up(tmp_path):
    home = {"docs/index.md": "```progress\n```"}
    write_course(tmp_path, {"a": "# A\n\nOne.\n\n" + quiz(), "b": "# B\n\n" + quiz()}, home)
    cache = BuildCache()
    before = Course(tmp_path, cache).render().pages
    (tmp_path / "lessons/a.md").write_text("# A\n\nTwo.\n\n" + quiz())
    after = Course(tmp_path, cache).render().pages
    assert [uri for uri in after if after[uri] is before[uri]] == ["lessons/b.md"]


def test_one_cache_keeps_two_courses_data_apart(tmp_path):
    lesson, cache = (
        "{{ t.leaves }}\n\n```explorer\nid: t\ndata: t.csv\ntarget: c\n```",
        BuildCache(),
    )
    for leaves, rows in enumerate(["1,p\n2,q\n", "1,p\n2,q\n3,p\n"], 2):
        folder = write_course(tmp_path / str(leaves), lesson, {"lessons/t.csv": "a,c\n" + rows})
        assert Course(folder, cache).render().pages["lessons/lesson.md"].text[0] == str(leaves)


def test_languages_share_the_comparison_of_models(tmp_path, monkeypatch):
    runs, working = [], CompareModels.working
    monkeypatch.setattr(CompareModels, "working", lambda *given: runs.append(1) or working(*given))
    block = "```playground\nid: p\n%s\n```"
    lesson = block % "generate: {shape: blobs, n: 20}\ncontrols: [compare_models]"
    write_course(tmp_path, lesson, {"lessons/zh/lesson.md": block % "names: {red: 红}"})
    course = Course(tmp_path)
    for language in course.languages:
        course.render(language)
    assert len(runs) == 1
