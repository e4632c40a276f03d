"""A small LMS with Moodle's habits, which lms_player.js lists. It serves no folder, and only the
basic types."""

import json
import time
from contextlib import chdir
from pathlib import Path
from urllib.parse import quote
from zipfile import ZipFile

from playwright.sync_api import expect

from splitlab.cli import main
from tests.support.browsers import ready
from tests.support.courses import CHECKOUT
from tests.support.server import Handler, Server

RUNTIME = CHECKOUT / "engine/web/node_modules/scorm-again/dist/scorm12.min.js"
SCORE = "cmi.core.score.raw"
STYLE = "<style>html,body,iframe{display:block;margin:0;border:0;width:100%;height:100%}</style>"
HEAD = f'<!doctype html><meta name="viewport" content="width=device-width">{STYLE}'
PLAYER = """<script src="scorm12.js"></script><script src="player.js"></script>
<script>startLms(%s)</script>
<iframe src="middle.html" allow="clipboard-write; fullscreen"></iframe>"""


def quiz(name, answer, marks=1):
    return (
        f"```quiz\nid: {name}\nquestion: What?\nanswer: {answer}\nwhy: So.\nmarks: {marks}\n```\n"
    )


LESSONS = {
    "1-first": f"# First\n\n[Far](http://127.0.0.1:9/)\n\n{quiz('a', 1)}\n{quiz('b', 2, 3)}",
    "2-second": f"# Second\n\n{quiz('c', 3, 4)}",
}


def saved(visit, percent):
    expect(visit.bar).to_contain_text(f"Your score: {percent}% Saved in the gradebook.")


def eventually(visit, is_so):
    """A beacon gets no reply, so only the server can tell."""
    deadline = time.monotonic() + 20
    while not is_so() and time.monotonic() < deadline:
        visit.page.wait_for_timeout(50)
    assert is_so()


def export(course, *arguments):
    """The package's path."""
    with chdir(course):
        assert main(["export", "scorm", *arguments, "-o", "out/package.zip"]) == 0
    return course / "out/package.zip"


class Lms(Server):
    """`gradebook` holds each student's data, and `scores` every score that was committed.

    `written` has the names in each commit. With `keeps_all`, each commit replaces a student's whole
    data, as in some other LMSs. A page that was opened before `expire_login` stays refused.
    """

    def __init__(self, folder):
        super().__init__()
        self.RequestHandlerClass = _Handler
        self.do_the_least()
        self.folder, self.uploads = folder, 0
        self.gradebook, self.scores = {}, []
        self.written = []
        self.failing = self.keeps_all = False
        self.login, self.logged_in = 1, True
        folder.mkdir(exist_ok=True)
        (folder / "scorm12.js").write_bytes(RUNTIME.read_bytes())
        (folder / "player.js").write_bytes(Path(__file__).with_name("lms_player.js").read_bytes())
        (folder / "login.html").write_text("Log in")
        self.url = self.mount(folder, "/lms/")

    def upload(self, package):
        """Each upload has an address of its own, as in Moodle."""
        self.uploads += 1
        with ZipFile(package) as archive:
            archive.extractall(self.folder / f"content/{self.uploads}")
        self.launcher = f"{self.url}content/{self.uploads}/index.html"
        frame = f'<iframe src="{self.launcher}" allow="clipboard-write; fullscreen"></iframe>'
        (self.folder / "middle.html").write_text(HEAD + frame)

    def player(self, student, **core):
        """The address at which this student opens the package, with what is stored by now."""
        stored = self.gradebook.get(student, {})
        core = {"student_id": student, "credit": "credit", **stored.get("core", {}), **core}
        name = f"player-{len(list(self.folder.iterdir()))}.html"
        cmi = {**stored, "core": {**core, "entry": "resume" if stored else "ab-initio"}}
        data = json.dumps({"cmi": cmi, "login": self.login, "keepsAll": self.keeps_all})
        self.logged_in = True
        (self.folder / name).write_text(HEAD + PLAYER % data)
        return self.url + quote(name)

    def find(self, path):
        return None if path.endswith("/") else super().find(path)

    def expire_login(self):
        self.login, self.logged_in = self.login + 1, False

    def keep(self, student, values):
        if self.keeps_all:
            self.gradebook[student] = {}
        for name, value in values.items():
            *path, last = name.split(".")[1:]
            place = self.gradebook.setdefault(student, {})
            for step in path:
                place = place.setdefault(step, {})
            place[last] = value
        self.written.append(set(values))
        self.scores += [values[SCORE]] if SCORE in values else []

    def result(self, student):
        """As Moodle grades it: to two decimals, and with "passed" as "completed"."""
        core = self.gradebook.get(student, {}).get("core", {})
        raw, status = core.get("score", {}).get("raw", ""), core.get("lesson_status", "")
        return raw and f"{round(float(raw), 2):g}", status.replace("passed", "completed")


class _Handler(Handler):
    def do_GET(self):
        if self.server.logged_in or self.path.endswith("login.html"):
            super().do_GET()
        else:
            self.reply(303, Location="/lms/login.html")

    def do_POST(self):
        server = self.server
        data = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not server.logged_in:
            self.reply(303, Location="/lms/login.html")
        elif server.failing or data["login"] != server.login:
            self.reply(503 if server.failing else 404)
        else:
            server.keep(data["student"], data["values"])
            self.reply(200, b"true")

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        self.send_header("Content-Type", "text/plain")
        for name, value in {"Content-Length": str(len(body)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


class Visit:
    """The LMS's page, the launcher two frames down, and the lesson inside that."""

    def __init__(self, page):
        self.page = page
        self.launcher = next(frame for frame in page.frames if "/index.html" in frame.url)
        self.bar = self.launcher.locator("body > header")
        self.lesson = self.launcher.wait_for_selector("iframe").content_frame()
        self.ready()

    def ready(self):
        """A page with variants first leads on to one of them."""
        self.lesson.wait_for_selector("article:not(:has(splitlab-variants:not([data-variant])))")
        self.lesson.wait_for_load_state()
        ready(self.lesson)

    def go(self, title):
        with self.lesson.expect_navigation():
            self.lesson.locator(".md-nav--primary").get_by_role("link", name=title).click()
        self.lesson.get_by_role("heading", name=title).wait_for()
        self.ready()

    def answer(self, block, number):
        quiz = self.lesson.locator(f"#{block}")
        quiz.locator("input").fill(str(number))
        quiz.get_by_role("button", name="Check").click()

    def until(self, state):
        self.launcher.wait_for_selector(f"header[data-state={state}]")

    def leave(self):
        """As an LMS does, by taking the frame away."""
        self.page.evaluate("document.querySelector('iframe').remove()")
        assert self.page.evaluate("finished")
        assert self.page.evaluate("refused") == []
