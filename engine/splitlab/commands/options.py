"""Print the options of a kind of block, as the manual's tables give them."""

from __future__ import annotations

import argparse

from splitlab.authoring.mistakes import CourseError
from splitlab.commands.base import CommandError
from splitlab.commands.in_course import add_config_argument, config_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", metavar="KIND", help="such as playground, explorer or quiz")
    add_config_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    from splitlab.blocks.tree_block import reference as tree_reference
    from splitlab.blocks.tree_block.block import TreeBlock
    from splitlab.course import reference
    from splitlab.course.kinds import Kinds, kinds_of
    from splitlab.course.prose.templating import from_template

    config = config_file(arguments.config_file)
    kinds = kinds_of(config.absolute().parent) if config else Kinds()
    try:
        tables = reference.tables(arguments.kind, kinds)
    except (ValueError, CourseError) as error:
        raise CommandError(str(error)) from None
    print(from_template("options", tables=tables).strip())
    if issubclass(kinds.block_class(arguments.kind) or object, TreeBlock):
        print("\nFor `controls`:", tree_reference.controls(), sep="\n\n")
        print("\nFor `expect`, `goal` and `{{ }}`:", tree_reference.facts(), sep="\n\n")
    return 0
