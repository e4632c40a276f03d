"""The launcher's files, and the script that ties a lesson's page to it."""

from __future__ import annotations

import json
from pathlib import Path

import jinja2

from splitlab.assets.site import FOLDER, digest
from splitlab.course.edition import Edition
from splitlab.course.translation.catalogues import speaking
from splitlab.exports.scorm.manifest import LAUNCHER
from splitlab.exports.scorm.plan import Lesson, Plan
from splitlab.words import say

SOURCES = Path(__file__).with_name("launcher")
# In a tab of its own, a lesson would look as if it counted. The launcher says that it does not.
JOIN = (
    "<script>((key, launcher) => { if (parent === window) return location.replace(launcher); "
    "try { window.splitlabLms = parent.splitlabLms; } catch {} "
    "window.splitlabVariant = window.splitlabLms?.open(key); })(%s, %s)</script>"
)
# These buttons would copy an address inside the LMS, which opens for nobody else.
STYLE = (
    '<style>[data-click="share.ask"],[data-click="embed.ask"]{display:none!important}'
    ".md-typeset a:not([href]){color:inherit!important;text-decoration:none!important}</style>"
)


def files(edition: Edition, plan: Plan, complete_at: float | None) -> dict[str, bytes]:
    scripts = {path.name: path.read_bytes() for path in sorted(SOURCES.glob("*.js"))}
    folder = f"{FOLDER}launcher.{digest(b''.join(scripts.values()))}/"
    template = jinja2.Template((SOURCES / "index.html.j2").read_text("utf-8"), autoescape=True)
    with speaking(edition.catalogue):
        page = template.render(
            language=edition.language,
            title=plan.title,
            stylesheet=edition.assets.stylesheet,
            folder=folder,
            scripts=scripts,
            starting=say("The lessons need JavaScript, and a web server or an LMS."),
            retry=say("Try now"),
            plan={
                "course": plan.course,
                "package": plan.package,
                "completeAt": complete_at,
                "lessons": [_as_json(lesson) for lesson in plan.lessons],
                "words": _words(),
            },
        )
    return {LAUNCHER: page.encode()} | {folder + name: text for name, text in scripts.items()}


def head(lesson: Lesson) -> str:
    """It must come before the page's other scripts."""
    launcher = f"{'../' * lesson.url.count('/')}{LAUNCHER}#{lesson.code}"
    return JOIN % (json.dumps(lesson.key).replace("<", "\\u003c"), json.dumps(launcher)) + STYLE


def _as_json(lesson: Lesson) -> dict[str, object]:
    variants = [
        [[*t.spot, t.kind, t.revision, t.marks, t.codes, t.by_text] for t in tasks]
        for tasks in lesson.variants
    ]
    place = {"key": lesson.key, "code": lesson.code, "url": lesson.url}
    return {
        **place,
        "isVaried": lesson.is_varied and not lesson.is_to_hand_in,
        "variants": variants,
    }


def _words() -> dict[str, str]:
    return {
        "score": say("Your score: {n}%", n="{n}"),
        "connected": say("Your results go to the gradebook as you work."),
        "sending": say("Sending…"),
        "saved": say("Saved in the gradebook."),
        "sent": say("Sent. Check your grade on the course's page."),
        "expired": say(
            "Not in the gradebook yet: your login may have expired. Log in again, and open this "
            "activity in the same browser to send it."
        ),
        "failed": say("Not in the gradebook yet. Keep this page open: it will try again."),
        "uncredited": say("This visit is a preview or a review, and may not count."),
        "unconnected": say("Nothing here is marked. For marks, open this from your course's page."),
    }
