import io
import os
import signal
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from PIL import Image

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

# A shell starts background jobs with Ctrl-C ignored, and the servers that tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# No test, nor any command that one starts, may download a data set from its real origin.
os.environ["COLORSENSE_OFFLINE"] = "1"

ROOT = Path(__file__).parents[1]
DATA = Path(os.environ.get("COLORSENSE_DATA") or ROOT.parent / "shared/data").resolve()


@pytest.fixture
def data(monkeypatch):
    """The folder of outside data sets."""
    if not DATA.is_dir():
        pytest.skip("needs the outside data sets: set COLORSENSE_DATA")
    monkeypatch.setenv("COLORSENSE_DATA", str(DATA))
    return DATA


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def solid(colour, height=64, width=64):
    return np.full((height, width, len(colour)), colour, np.uint8)


def encoded(picture, kind="PNG", **options):
    buffer = io.BytesIO()
    (Image.fromarray(picture) if isinstance(picture, np.ndarray) else picture).save(buffer, kind, **options)
    return buffer.getvalue()


def write_photos(folder, colours, each=3):
    """A folder of slightly different solid pictures for each name."""
    for name, colour in colours.items():
        (folder / name).mkdir(parents=True)
        for index in range(each):
            (folder / name / f"{index}.png").write_bytes(encoded(solid(np.add(colour, 3 * index))))
    return folder


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """Every shipped model as TFLite, with the phrases and the reference cases."""
    from colorsense.export import export_model

    export_model("all", folder := tmp_path_factory.mktemp("tflite"))
    return folder
