"""A set that is prepared from its origin has the files and labels of the copy behind our figures."""

import re
from pathlib import Path

import numpy as np
import origins
import pytest
from conftest import encoded, solid
from PIL import Image

from colorsense.lab.datasets.fetching import PREPARERS, Repository, panoramas, preparing
from colorsense.lab.datasets.sources import sources

FROM_GIT = [source for source in sources().values() if source.repositories]


class Rebuilt(Repository):
    """Files in memory. Where our copy records a file's hash at its origin, it goes by that."""

    def __init__(self, name, files, recorded):
        self.name, self.blobs = name, {path: recorded.get(path, path) for path in files}
        self.contents = {self.blobs[path]: content for path, content in files.items()}

    def read_blobs(self, blobs):
        return (each.read_bytes() if isinstance(each, Path) else each for each in map(self.contents.get, blobs))


def test_every_set_that_can_be_fetched_is_pinned_and_has_its_preparation():
    assert {source.title for source in sources().values() if source.can_be_fetched} == PREPARERS.keys()
    for source in FROM_GIT:
        pins = [row["blob"] for row in preparing.manifest("backdrops")] * (source.title == "backdrops")
        assert all(re.fullmatch("[0-9a-f]{40}", pin) for pin in pins or source.repositories.values())
        assert source.check and source.megabytes


@pytest.mark.parametrize("source", FROM_GIT, ids=lambda source: source.title)
def test_a_prepared_set_is_like_ours(source, data, tmp_path, monkeypatch):
    ours, check = data / source.name, source.check
    assert check.digest(ours) == check.sha256
    monkeypatch.setattr(preparing, "shrunk", lambda *_: Image.new("RGB", (1, 1)))  # Thousands would be slow.
    index = origins.rows(ours, "index.csv") if check.file == "index.csv" else []
    recorded = {row["path"]: row["blob"] for row in index}
    rebuilt = zip(source.repositories, getattr(origins, source.title)(ours), strict=True)
    files = dict(PREPARERS[source.title](*(Rebuilt(name, each, recorded) for name, each in rebuilt)))
    (tmp_path / check.file).write_bytes(files.pop(check.file))
    assert check.digest(tmp_path) == check.sha256

    if check.file.endswith(".npz"):
        made, kept = np.load(tmp_path / check.file), np.load(ours / check.file)
        assert sorted(made) == sorted(kept) and all(np.array_equal(made[name], kept[name]) for name in kept)
    elif files:
        pictures = {path.relative_to(ours).as_posix() for path in ours.rglob("*") if path.suffix in (".jpg", ".png")}
        assert files.keys() == pictures
        names = [[row["file"] for row in origins.rows(folder, check.file)] for folder in (tmp_path, ours)]
        assert names[0] == names[1], "a sample by position would hold other photos"


def test_a_photo_is_turned_upright_and_shrunk_but_never_enlarged():
    on_its_side = Image.Exif()
    on_its_side[0x0112] = 6
    assert preparing.shrunk(encoded(solid((9, 9, 9), 300, 600), "JPEG", exif=on_its_side), 256).size == (128, 256)
    assert np.array_equal(preparing.shrunk(encoded(solid((0, 0, 0, 0))), 256), solid((255, 255, 255)))


def test_a_view_faces_its_yaw_and_is_exposed_alike_in_any_light():
    panorama = np.full((90, 180, 3), 0.5, np.float32)
    panorama[:, 43:48, 1:] = 0  # a red post, a quarter of the way round
    assert panoramas.view(panorama, 90)[128, 128].tolist() == [218, 0, 0]
    assert (panoramas.view(panorama * 40, 270) == 218).all()
