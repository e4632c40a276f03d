"""Open edX's own SCORM component, `openedx-scorm-xblock`, on the least of a platform."""

import json
import threading
from pathlib import Path
from types import SimpleNamespace

import django
from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage
from openedxscorm import ScormXBlock
from webob import Request
from xblock.fields import ScopeIds
from xblock.runtime import DictKeyValueStore, KvsFieldData
from xblock.test.tools import TestRuntime

from tests.support.server import Handler, Server

JQUERY = Path(django.__file__).parent / "contrib/admin/static/admin/js/vendor/jquery/jquery.min.js"
PAGE = """<!doctype html><meta charset="utf-8"><script>%s</script>%s%s%s
<script>ScormXBlock({handlerUrl: (_, name) => `/handler/${name}`}, document.body, %s)</script>"""

if not settings.configured:
    settings.configure(TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates"}])
    django.setup()


class OpenEdx(Server):
    """One student's unit, at `url`. `grades` has each grade that the gradebook got, out of 1."""

    def __init__(self, folder):
        super().__init__()
        self.RequestHandlerClass = _Handler
        self.url, self.grades, self.lock = f"{self.origin}/unit", [], threading.Lock()
        runtime = _Runtime(self.grades, FileSystemStorage(folder))
        self.block = ScormXBlock(runtime, scope_ids=ScopeIds(7, "scorm", "unit", "unit"))
        self.block.location = SimpleNamespace(block_id="unit")

    def upload(self, package):
        form = dict.fromkeys(["display_name", "width", "navigation_menu_width", "weight"], "")
        form |= dict.fromkeys(["enable_navigation_menu", "enable_fullscreen_button"], "0")
        form |= {"has_score": "1", "popup_on_launch": "0", "height": "800"}
        with package.open("rb") as file:
            form["file"] = SimpleNamespace(file=File(file))
            reply = self.block.studio_submit(SimpleNamespace(params=form), "")
        assert reply.json["errors"] == self.block.package_warnings == []

    def page(self):
        view = self.block.student_view()
        parts = view.head_html(), view.body_html(), view.foot_html()
        return PAGE % (JQUERY.read_text("utf-8"), *parts, json.dumps(view.json_init_args))


class _Runtime(TestRuntime):
    def __init__(self, grades, storage):
        attributes = {"edx-platform.user_id": 7, "edx-platform.username": "ada"}
        user = SimpleNamespace(opt_attrs=attributes)
        bucket = {"STORAGE_FUNC": lambda _: storage}
        services = {
            "field-data": KvsFieldData(DictKeyValueStore()),
            "user": SimpleNamespace(get_current_user=lambda: user),
            "settings": SimpleNamespace(get_settings_bucket=lambda _: bucket),
        }
        super().__init__(services=services)
        self.grades = grades

    def handler_url(self, block, name, *arguments, **options):
        return f"/handler/{name}"

    def publish(self, block, kind, event):
        if kind == "grade":
            self.grades.append(event["value"])


class _Handler(Handler):
    def do_GET(self):
        server, body = self.server, self.rfile.read(int(self.headers["Content-Length"] or 0))
        name, _, suffix = self.path.removeprefix("/handler/").partition("/")
        with server.lock:
            if self.path == "/unit":
                status, kind, body = 200, "text/html", server.page().encode()
            elif name:
                request = Request.blank(self.path, method=self.command, body=body)
                reply = server.block.handle(name, request, suffix)
                status, kind, body = reply.status_code, reply.content_type, reply.body
            else:
                status, kind = 204, None
        self.send_response(status)
        self.send_header("Content-Type", kind or "application/octet-stream")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET
