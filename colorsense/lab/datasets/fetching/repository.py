"""Chosen files of a git repository at one commit.

A commit's name is a hash that covers every file in it, so it pins and checks them all. Only the wanted files are
downloaded. They are read from git's store and never checked out, so no path or link at the origin reaches the disk.
"""

import functools
import hashlib
import io
import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from colorsense.errors import ColorsenseError
from colorsense.files.folders import remove_folder
from colorsense.lab.datasets.sources import GIT_HOST

# A broken connection loses one batch. Few files tend to be large ones, so they come in small batches.
_BATCHES, _SMALLEST_BATCH, _LARGEST_BATCH = 25, 5, 400
_SETTINGS = (
    "remote.origin.promisor=true",  # The store may lack files of its commit.
    "fetch.negotiationAlgorithm=noop",  # as git itself has it, when it asks for single files
    "http.lowSpeedLimit=1",  # Give up on a connection that is silent for a minute.
    "http.lowSpeedTime=60",
)


@dataclass
class Repository:
    """`name` is as "owner/project". `store` keeps what has arrived. Git calls a file's content a blob."""

    name: str
    commit: str | None
    store: Path

    @functools.cached_property
    def blobs(self) -> dict[str, str]:
        """The hash of the file at each path."""
        assert self.commit
        self._download([self.commit], "--depth=1")
        listing = self._git("ls-tree", "-r", "-z", "--full-tree", self.commit).decode(errors="replace")
        return {path: blob for blob, path in re.findall(r"\d+ blob (\w+)\t([^\0]*)\0", listing)}

    def find(self, ending: str) -> str:
        """The first path whose last parts match this regular expression."""
        for path in filter(re.compile(f"(.*/)?{ending}").fullmatch, self.blobs):
            return path
        raise ColorsenseError(f"{self.name} has no file like {ending}")

    def read(self, path: str) -> bytes:
        (content,) = self.read_all([path])
        return content

    def read_all(self, paths: Iterable[str]) -> Iterator[bytes]:
        return self.read_blobs([self.blobs[path] for path in paths])

    def read_blobs(self, blobs: Sequence[str]) -> Iterator[bytes]:
        size = min(max(len(blobs) // _BATCHES, _SMALLEST_BATCH), _LARGEST_BATCH)
        with tqdm(desc=self.name, total=len(blobs), unit="file", mininterval=2, disable=len(blobs) == 1) as progress:
            for start in range(0, len(blobs), size):
                self._download(batch := blobs[start : start + size])
                for content in self._stored(batch):
                    yield content
                    progress.update()

    @functools.cached_property
    def _held(self) -> set[str]:
        """The hashes of what is in the store."""
        if not shutil.which("git"):
            raise ColorsenseError("that needs git, which is not installed")
        self.store.mkdir(parents=True, exist_ok=True)
        for stale in self.store.glob("*.lock"):  # left by a git that was killed
            stale.unlink()
        self._git("init", "--bare", "--object-format=sha1", "--template=")
        return set(self._git("cat-file", "--batch-all-objects", "--batch-check=%(objectname)").decode().split())

    def _download(self, hashes: Sequence[str], *options: str) -> None:
        if missing := set(hashes) - self._held:
            fetch = "fetch", "--quiet", "--no-tags", "--no-auto-gc", "--filter=blob:none", "--stdin", *options
            self._git(*fetch, "origin", lines=sorted(missing))
            self._held.update(missing)

    def _stored(self, blobs: Sequence[str]) -> Iterator[bytes]:
        stream = io.BytesIO(self._git("cat-file", "--batch", lines=blobs))
        for blob in blobs:
            size = stream.readline().split()[-1]
            content = stream.read(int(size) + 1)[:-1] if size.isdigit() else b""
            if hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest() != blob:
                raise self._damaged()
            yield content

    def _damaged(self) -> ColorsenseError:
        remove_folder(self.store)
        return ColorsenseError(f"what had arrived from {self.name} was damaged: run this again to download it afresh")

    def _git(self, command: str, *arguments: str, lines: Sequence[str] = ()) -> bytes:
        url = f"{GIT_HOST}/{self.name}"
        settings = [part for setting in (f"remote.origin.url={url}", *_SETTINGS) for part in ("-c", setting)]
        result = subprocess.run(
            ["git", "--git-dir", self.store, *settings, command, *arguments],
            input="".join(f"{line}\n" for line in lines).encode(),
            capture_output=True,
            # A repository that is gone answers by asking for a password.
            env=os.environ | {"GIT_TERMINAL_PROMPT": "0"},
        )
        if not result.returncode:
            return result.stdout
        if command in ("cat-file", "ls-tree"):
            raise self._damaged()
        cause = result.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise ColorsenseError(f"git {command} failed for {url} ({cause}). What has arrived is kept for the next try")
