"""A course under one of the commands that serve it to its author."""

import os
import re
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

COMMANDS = {
    "mkdocs": ["mkdocs", "serve"],
    "dirty": ["mkdocs", "serve", "--dirty"],
    "zensical": ["splitlab", "zensical", "serve"],
}


class Served:
    def __init__(self, url, process):
        self.url, self.process, self.log = url, process, []

    def read(self, address):
        """None if there is no such page."""
        try:
            with build_opener(ProxyHandler({})).open(self.url + quote(address), timeout=300) as got:
                return got.read().decode()
        except HTTPError:
            return None

    @contextmanager
    def editing(self):
        """Ends when a browser would be told to reload."""
        epoch = re.search(r"livereload\((\d+), \d+\)", self.read(""))[1]
        yield
        while self.read(f"livereload/{epoch}/0") == epoch:
            pass


@contextmanager
def serving(folder, command="mkdocs"):
    with socket.socket() as free:  # the commands would name port 0 in the site's address
        free.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{free.getsockname()[1]}"
    program, *words = COMMANDS[command]
    words = [Path(sys.executable).with_name(program), *words, "-a", address]
    with TemporaryDirectory() as scratch:
        options = {"cwd": folder, "env": os.environ | {"TMPDIR": scratch}, "text": True}
        with subprocess.Popen(words, stderr=subprocess.PIPE, **options) as process:
            served = Served(f"http://{address}/", process)
            reader = threading.Thread(target=lambda: [*map(served.log.append, process.stderr)])
            try:
                for line in process.stderr:
                    served.log.append(line)
                    if "Serving on" in line:
                        break
                assert "Serving on" in served.log[-1], "".join(served.log)
                reader.start()
                yield served
            finally:
                process.terminate()
                if reader.ident:
                    reader.join()
