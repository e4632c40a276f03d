"""Live lessons as one SCORM 1.2 package: a small site, and a launcher that speaks to the LMS."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from splitlab.course.edition import Edition
from splitlab.exports.request import Request
from splitlab.exports.scorm import contents, launch, site
from splitlab.exports.scorm.manifest import MANIFEST, manifest
from splitlab.exports.scorm.plan import Plan, plan_of


def write(request: Request) -> str:
    edition = site.edition_for(request)
    plan = plan_of(edition, request.seed)
    with TemporaryDirectory() as scratch, request.output_file() as file, ZipFile(file, "w") as zip_:
        folder = Path(scratch)
        site.build_site(request, edition, folder)
        for name, content in contents.files(folder, edition, plan):
            _add(zip_, name, content)
        for name, content in launch.files(edition, plan, request.complete_at).items():
            _add(zip_, name, content)
        _add(zip_, MANIFEST, manifest(plan.course, plan.title, zip_.namelist()))
    _warn(request, edition, plan)
    return "\n".join([_summary(request.output, edition, plan), *_settings(request, plan)])


def _add(archive: ZipFile, name: str, content: bytes) -> None:
    """Without a date, so that the same lessons give the same file."""
    entry = ZipInfo(name)
    entry.external_attr = 0o644 << 16
    archive.writestr(entry, content, ZIP_STORED if name.endswith(".bin") else ZIP_DEFLATED)


def _warn(request: Request, edition: Edition, plan: Plan) -> None:
    for warning in sorted({each for page in edition.pages.values() for each in page.warnings}):
        request.tell(str(warning))
    for uri, page in edition.pages.items():
        if request.language != request.course.settings.language and not page.translated:
            request.tell(f"{uri} has no translation `{request.language}`, and goes in as it is.")
        if not request.is_published(uri):
            request.tell(f"{uri} is a draft, but students can read its answers in the package.")
        if any(block.widget and block.widget.kind == "offline" for block in page.blocks.values()):
            request.tell(f"The `offline` block of {uri} is left out: it cannot work in an LMS.")
    if not plan.tasks() and request.complete_at is not None:
        request.tell("These lessons have no task, so `--complete-at` has no effect.")
    elif not plan.tasks():
        request.tell("These lessons have no task, so the package reports completion but no score.")


def _summary(output: Path, edition: Edition, plan: Plan) -> str:
    tasks, megabytes = plan.tasks(), output.stat().st_size / 1e6
    counts = {"lesson": len(plan.lessons), "task": len(tasks), "mark": sum(t.marks for t in tasks)}
    held = ", ".join(f"{count:g} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
    pyodide = ", with Pyodide for exercises or imports" * edition.assets.has_worker()
    return f"Wrote {output}: {held}; {megabytes:.1f} MB{pyodide}."


def _settings(request: Request, plan: Plan) -> list[str]:
    """What the instructor must know to get the right grade."""
    if not plan.tasks():
        return []
    moodle = "In Moodle, keep the maximum grade at 100: it reads the percentage as points."
    if request.complete_at is not None:
        return [moodle, f"The activity is completed at a score of {request.complete_at:g}%."]
    open_edx = "Open edX records no score until every task is passed, unless you export with"
    return [moodle, f"{open_edx} `--complete-at 0`."]
