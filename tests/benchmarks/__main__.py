"""python -m tests.benchmarks [NAME ...]

Runs the `main` of each named module in this folder, or of all. `--list` says what they measure.
"""

import argparse
import importlib
import os
import pkgutil
import platform
from pathlib import Path


def run():
    folder = str(Path(__file__).parent)
    known = [found.name for found in pkgutil.iter_modules([folder]) if found.name[0] != "_"]
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--list", action="store_true")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(known):
        parser.error(f"no benchmark is called {min(unknown)}. Choose from: {', '.join(known)}")
    # Without cached bytecode, a baseline that imports much would look three times slower.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in arguments.names or known:
        module = importlib.import_module(f"tests.benchmarks.{name}")
        print(f"\n## {name}: {module.__doc__.splitlines()[0]}", flush=True)
        if not arguments.list:
            module.main()


run()
