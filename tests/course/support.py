"""Small courses in a temporary folder."""

from pathlib import Path
from textwrap import dedent

from splitlab.course.course import Course, findings


def write_files(folder, files):
    """Texts are dedented, and bytes are written as they are."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return folder


def course_with(folder, text, files=None):
    """A course whose lesson is lessons/lesson.md. `files` are relative to that lesson."""
    write_files(folder / "lessons", {"lesson.md": text, **(files or {})})
    return Course(folder)


def render_lesson(folder, text, files=None, language=None):
    return course_with(folder, text, files).render(language).pages["lessons/lesson.md"]


def mistakes_in(folder, text, files=None):
    """All that `splitlab check` would print."""
    course = course_with(folder, text, files)
    mistakes, warnings = findings([course.edition(language) for language in course.languages])
    return [str(mistake) for mistake in sorted(mistakes + warnings)]
