"""Make, check and publish a course on decision trees, or fit a tree to a table."""

from __future__ import annotations

import argparse
import io
import os
import sys
from importlib import import_module

from splitlab.commands.base import CommandError

COMMANDS = (
    "new",
    "lessons",
    "copy",
    "check",
    "options",
    "render",
    "zensical",
    "translate",
    "strings",
    "fit",
    "grades",
    "mark",
    "export",
)
OF_MKDOCS = ("serve", "build", "gh-deploy")


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    # Labels in any script must survive a pipe, whatever the system's code page.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if words and words[0] in OF_MKDOCS:
        _fail(f"MkDocs does that. Run `mkdocs {' '.join(words)}`.")
        return 2
    arguments = _parser(words).parse_args(words)
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except CommandError as error:
        return _fail(str(error))
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except KeyboardInterrupt:
        return 130
    return status


def _parser(words: list[str]) -> argparse.ArgumentParser:
    """Imports only the command that was asked for, so that it starts quickly."""
    parser = argparse.ArgumentParser(prog="splitlab", description=__doc__)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in words[:1] if words and words[0] in COMMANDS else COMMANDS:
        module = import_module(f"splitlab.commands.{name}")
        about = module.__doc__ or ""
        command = commands.add_parser(name, help=about.partition("\n")[0], description=about)
        module.add_arguments(command)
        if hasattr(module, "add_arguments_for") and name in words[:1]:
            module.add_arguments_for(command, words)
        command.set_defaults(run=module.run)
    return parser


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("splitlab", version("splitlab"))
        parser.exit()


def _fail(message: str) -> int:
    print(f"splitlab: {message}", file=sys.stderr)
    return 1
