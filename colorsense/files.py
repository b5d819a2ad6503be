"""Where our own data lies, and writing files so that a reader sees the old one or the new one, never a part."""

import io
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from colorsense.errors import ColorsenseError

StrPath = str | os.PathLike[str]

BUNDLED = Path(__file__).with_name("data")


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write files that belong together. None is replaced until all are safely on disk."""
    drafts = {path: path.with_name(f".{os.urandom(6).hex()}.part") for path in contents}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("xb") as file:
                file.write(contents[path])
                file.flush()
                os.fsync(file.fileno())
        try:
            for path, draft in drafts.items():
                draft.replace(path)
        except KeyboardInterrupt:  # some are new already, so the rest must follow
            for path in [path for path, draft in drafts.items() if draft.exists()]:
                drafts[path].replace(path)
            raise
    except OSError as error:
        raise ColorsenseError(f"cannot write {path}: {error.strerror}") from error
    finally:
        for draft in filter(os.path.exists, drafts.values()):
            draft.unlink()


def write_file(path: StrPath, content: bytes) -> None:
    write_files({Path(path): content})


def json_bytes(data: Any, indent: int | None = 1) -> bytes:
    return (json.dumps(data, indent=indent, allow_nan=False) + "\n").encode()


def npz_bytes(*arrays: Any, **named: Any) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, *arrays, allow_pickle=False, **named)
    return buffer.getvalue()
