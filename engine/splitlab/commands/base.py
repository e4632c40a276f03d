"""What a command module offers to `splitlab.cli`.

a docstring, whose first line stands in `splitlab --help`
add_arguments(parser: argparse.ArgumentParser) -> None
run(arguments: argparse.Namespace) -> int, the exit status
"""


class CommandError(Exception):
    """What is wrong and what to do. The user sees this message and no traceback."""
