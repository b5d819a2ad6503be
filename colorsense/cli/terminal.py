"""Plain lines for a screen reader, and errors as one line."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn, TextIO

from colorsense.errors import ColorsenseError
from colorsense.models import load_model

RUNS = Path("colorsense-runs")
CHECKPOINTS = RUNS / "checkpoints"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {plain(message)} (see {self.prog} --help)\n")


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def refuse_to_replace(source: str | Path, out: Path | None) -> None:
    if out and out.exists() and Path(source).exists() and out.samefile(source):
        raise ColorsenseError(f"{out} is the input, and writing there would destroy it")


def plain(text: str) -> str:
    """Text with line breaks and terminal escapes spelled out, so that a file name cannot forge an answer."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def say(line: str, file: TextIO | None = None) -> None:
    if progress := sys.modules.get("tqdm"):  # a bar may be showing, and must step aside
        progress.tqdm.write(line, file)
    else:
        print(line, file=file)


def complain(problem: object) -> None:
    say(f"error: {plain(str(problem))}", sys.stderr)


def start_runtime_quietly() -> None:
    """LiteRT announces itself on stderr once per process, and has no switch for it. Spare the listener."""
    with open(os.devnull, "wb") as nowhere, open(os.dup(2), "wb") as stderr:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
        try:
            load_model("value")
        finally:
            os.dup2(stderr.fileno(), 2)


def run(parser: Parser, arguments: Sequence[str] | None) -> int:
    """Call the handler that the parser sets as `command`, and return the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    options = parser.parse_args(arguments)
    try:
        start_runtime_quietly()
        status: int = options.command(options)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (ColorsenseError, OSError) as error:
        complain(error)
        return 1
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] not in ("keras", "tensorflow", "coremltools"):
            raise
        complain('this needs the train extra: in the checkout, run pip install ".[train]" or uv sync --extra train')
        return 1
    except KeyboardInterrupt:
        complain("interrupted")
        return 130
    return status
