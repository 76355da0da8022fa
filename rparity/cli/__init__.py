"""The command line. The exit status is 0 for success, 1 for a disagreement, 2 if it cannot run."""

import argparse
import io
import json
import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import distributions

from rparity.cli import grade, lecture, record, translate, verify
from rparity.cli.checking import settings_from
from rparity.files.text import CannotRun

__all__ = ["main", "settings_from"]


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with _signals_as_interrupts():
            status = options.run(options)
        sys.stdout.flush()
    except CannotRun as problem:
        if getattr(options, "json", False):
            print(json.dumps({"passed": False, "error": str(problem)}))
        print(f"rparity: {problem}", file=sys.stderr)
    except KeyboardInterrupt:
        print("rparity: interrupted", file=sys.stderr)
    except BrokenPipeError:  # the reader has gone, and Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception:  # a fault of ours must not look like a verdict on the port
        traceback.print_exc()
    else:
        return status
    return 2


@contextmanager
def _signals_as_interrupts() -> Iterator[None]:
    """Take a request to end as Ctrl-C, so that our processes and folders go with us."""
    is_main = threading.current_thread() is threading.main_thread()
    names = ("SIGTERM", "SIGHUP", "SIGBREAK") if is_main else ()
    kinds = [kind for kind in signal.Signals if kind.name in names]
    unhandled = [kind for kind in kinds if signal.getsignal(kind) == signal.SIG_DFL]
    for kind in unhandled:
        signal.signal(kind, signal.default_int_handler)
    try:
        yield
    finally:
        for kind in unhandled:
            signal.signal(kind, signal.SIG_DFL)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rparity", description=__doc__)
    parser.add_argument("--version", action="version", version=f"rparity {_version()}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (lecture, verify, record, grade, translate):
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
    return parser


def _version() -> str:
    return next((found.version for found in distributions(name="rparity")), "(not installed)")
