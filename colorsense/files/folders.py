"""New folders that appear whole or not at all."""

import os
import shutil
import stat
from collections.abc import Callable, Iterable
from pathlib import Path

from colorsense.errors import ColorsenseError


def write_new_folder(
    folder: Path, files: Iterable[tuple[str, bytes]], draft: Path, check: Callable[[Path], None]
) -> None:
    """Write the named files into `draft`, and rename that to `folder` unless `check` raises."""
    remove_folder(draft)
    for name, content in files:
        path = draft / name
        if not path.resolve().is_relative_to(draft.resolve()):
            raise ColorsenseError(f"the name {name!r} leads out of its folder")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    check(draft)
    draft.rename(folder)


def remove_folder(folder: Path) -> None:
    """Remove a working folder of our own, if it is there."""
    if folder.exists():
        for path in folder.rglob("*"):
            path.chmod(stat.S_IRWXU)  # Windows will not remove a read-only file, and git makes some.
        shutil.rmtree(folder)
