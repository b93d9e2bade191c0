"""Serves Open edX's own SCORM player for one student, with a package uploaded to it. Prints its address."""

import json
import sys
import tempfile
import threading
from socketserver import ThreadingMixIn
from types import SimpleNamespace
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

import django
from django.conf import settings
from webob import Request, Response
from xblock.field_data import DictFieldData
from xblock.fields import ScopeIds

package, jquery = sys.argv[1:]
media = tempfile.TemporaryDirectory()
settings.configure(MEDIA_ROOT=media.name, TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates"}])
django.setup()

from openedxscorm import ScormXBlock  # noqa: E402 (it reads Django's settings as it is imported)

grades = []
user = SimpleNamespace(opt_attrs={"edx-platform.user_id": 7, "edx-platform.username": "student"})
runtime = SimpleNamespace(
    handler_url=lambda _, name: f"/{name}",
    publish=lambda _, kind, event: grades.append(event["value"]) if kind == "grade" else None,
    service=lambda _, name: SimpleNamespace(get_current_user=lambda: user) if name == "user" else None,
)
block = ScormXBlock(runtime, DictFieldData({}), ScopeIds(7, "scorm", "unit", "unit"))
block.location = SimpleNamespace(block_id="unit")

form = dict.fromkeys(["enable_navigation_menu", "enable_fullscreen_button", "popup_on_launch"], "0")
form.update(display_name="Unit", width="720", height="450", navigation_menu_width="", has_score="1", weight="100")
with open(package, "rb") as file:
    upload = block.studio_submit(Request.blank("/", POST={**form, "file": ("package.zip", file.read())}), "")
assert upload.json["errors"] == [], upload.json


def unit():
    view = block.student_view()
    with open(jquery, encoding="utf-8") as file:
        scripts = [file.read(), *(part.data for part in view.resources if part.mimetype.endswith("javascript"))]
    start = f"{view.js_init_fn}({{ handlerUrl: (_, name) => `/${{name}}` }}, document.body, {json.dumps(view.json_init_args)})"
    tags = "".join(f"<script>{script}</script>" for script in [*scripts, start])
    return f'<!doctype html><link rel="icon" href="data:,"><body>{view.content}{tags}'


one_at_a_time = threading.Lock()


def application(environ, respond):
    request = Request(environ)
    name, _, suffix = request.path_info[1:].partition("/")
    with one_at_a_time:
        if name == "gradebook":
            response = Response(json={"published": grades, "grade": block.get_grade(), "data": block.scorm_data})
        else:
            response = getattr(block, name)(request, suffix) if name else Response(unit())
    return response(environ, respond)


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


class Quiet(WSGIRequestHandler):
    def log_message(self, *_):
        pass


server = make_server("127.0.0.1", 0, application, Server, Quiet)
threading.Thread(target=server.serve_forever, daemon=True).start()
print(f"http://127.0.0.1:{server.server_port}/", flush=True)
# It ends with the test that started it.
sys.stdin.read()
