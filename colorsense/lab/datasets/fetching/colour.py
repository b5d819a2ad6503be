"""Preparing the sets of photos and values that have colours."""

import io
import json
import re
from pathlib import PurePosixPath

import numpy as np
from PIL import Image
from scipy.io import loadmat

from colorsense.colour.palette import NAMES
from colorsense.lab.datasets.fetching import panoramas
from colorsense.lab.datasets.fetching.preparing import (
    MANIFESTS,
    Files,
    encoded,
    manifest,
    parse_table,
    photos,
    shrunk,
    table,
)
from colorsense.lab.datasets.fetching.repository import Repository
from colorsense.srgb import from_linear

_MYNTRA_NAMES = {name.title(): name for name in NAMES}
_MYNTRA_NAMES |= {"Grey": "gray", "Navy Blue": "blue", "Lime Green": "chartreuse", "Fluorescent Green": "chartreuse"}
_MYNTRA_TEST_ONE_IN = 5
_YAWS = (0, 90, 180, 270)
_W2C_NAMES = ("black", "blue", "brown", "gray", "green", "orange", "pink", "purple", "red", "white", "yellow")
# The survey's bins were turned to sRGB with these figures. The standard's rounder ones move some by a level.
_D65 = (0.95047, 1, 1.08883)
_XYZ_TO_RGB = [
    [3.2404542, -1.5371385, -0.4985314],
    [-0.969266, 1.8760108, 0.041556],
    [0.0556434, -0.2040259, 1.0572252],
]


def home_clothes(origin: Repository) -> Files:
    facts = {row["image"]: row for row in parse_table(origin.read("images.csv"))}
    rows = [
        {"file": f"img/{row['id'][:13]}.jpg", **row}
        | {"group": facts[row["id"]]["sender_id"], "category": facts[row["id"]]["label"]}
        for row in parse_table((MANIFESTS / "home_clothes.csv").read_bytes())
    ]
    yield table("labels.csv", rows)
    yield from photos(origin, {row["file"]: f"images/{row['id']}.jpg" for row in rows}, 256, quality=82)


def objects(grocery: Repository, trashnet: Repository, flowers: Repository, dreambooth: Repository) -> Files:
    parts = ("grocery", grocery, 224), ("trashnet", trashnet, 256), ("flowers", flowers, 224)
    index, chosen = [], manifest("objects")
    for source, origin, side in (*parts, ("dreambooth", dreambooth, 320)):
        wanted = [row["path"] for row in chosen if row["source"] == source]
        paths = {f"img/{source}_{origin.blobs[path][:10]}.jpg": path for path in wanted}
        index += [{"file": name, "source": source, "category": path.split("/")[-2]} for name, path in paths.items()]
        yield from photos(origin, paths, side, quality=76)
    yield table("index.csv", index)


def backdrops(*origins: Repository) -> Files:
    index = []
    for origin in origins:
        scenes = [row for row in manifest("backdrops") if row["repo"] == origin.name]
        for row, content in zip(scenes, origin.read_blobs([row["blob"] for row in scenes]), strict=True):
            panorama = panoramas.read_panorama(content)
            for yaw in _YAWS:
                index.append({"file": f"img/{row['scene']}_{yaw}.jpg"})
                yield index[-1]["file"], encoded(Image.fromarray(panoramas.view(panorama, yaw)), quality=80)
    yield table("index.csv", index)


def myntra(large: Repository, square: Repository, small: Repository, more_labels: Repository) -> Files:
    styles = {row["id"]: row for origin in (more_labels, large) for row in parse_table(origin.read("data/styles.csv"))}
    chosen = manifest("myntra")
    rows = [
        {
            "file": f"img/{item}.jpg",
            "label": _MYNTRA_NAMES.get(styles[item]["baseColour"], ""),
            "item": item,
            "category": styles[item]["articleType"],
            "split": "train" if int(item) % _MYNTRA_TEST_ONE_IN else "test",
        }
        for item in (row["item"] for row in chosen)
    ]
    yield table("labels.csv", rows)
    for pixels, origin in ("900x1200", large), ("224x224", square), ("60x80", small):
        path_of = {PurePosixPath(path).name: path for path in origin.blobs}
        names = [f"{row['item']}.jpg" for row in chosen if row["source_px"] == pixels]
        yield from photos(origin, {f"img/{name}": path_of[name] for name in names}, 224, quality=90)


def ebay(origin: Repository) -> Files:
    pictures, masks = (_odd_ebay_files(origin, listing) for listing in ("test_images.txt", "mask_images.txt"))
    contents = origin.read_all(path for key in pictures for path in (pictures[key], masks[key]))
    rows = []
    for (category, colour, number), picture, mask in zip(pictures, contents, contents, strict=True):
        stem, image = f"{category}_{colour}_{number:03}", shrunk(picture, 256)
        inside = Image.fromarray(np.asarray(Image.open(io.BytesIO(mask)).convert("L")) > 0)
        files = {"file": f"img/{stem}.jpg", "mask": f"mask/{stem}.png"}
        rows.append(files | {"label": colour.replace("grey", "gray"), "split": "test", "category": category})
        yield files["file"], encoded(image, quality=90)
        yield files["mask"], encoded(inside.resize(image.size, Image.Resampling.NEAREST), "PNG")
    yield table("labels.csv", rows)


def _odd_ebay_files(origin: Repository, listing: str) -> dict[tuple[str, str, int], str]:
    """The paths by category, colour and number."""
    found = re.findall(r"((\w+)/(\w+)/[^\d\s/]*(\d+)[^\s/]*)", origin.read(f"data/{listing}").decode())
    return {
        (kind, colour, int(number)): f"data/{path}" for path, kind, colour, number in sorted(found) if int(number) % 2
    }


def xkcd_c3(origin: Repository) -> Files:
    survey = json.loads(origin.read("data/xkcd/c3_data.json"))
    lightness, a, b = np.reshape(survey["color"], (-1, 3)).T
    curved = (lightness[:, None] + 16) / 116 + np.column_stack([a / 500, 0 * a, -b / 200])
    xyz = np.where(curved > 6 / 29, curved**3, (curved - 4 / 29) * 3 * (6 / 29) ** 2) * _D65
    levels = (from_linear(xyz @ np.transpose(_XYZ_TO_RGB)) * 255).round().astype(np.uint8)
    rows = []
    for cell, count in np.reshape(survey["T"], (-1, 2)).tolist():  # a sparse table of colours by names
        colour, term = divmod(cell, len(survey["terms"]))
        rows.append({"name": survey["terms"][term], "count": count, "hex": f"#{levels[colour].tobytes().hex()}"})
    yield table("counts.csv.gz", rows)


def codingtrain(origin: Repository) -> Files:
    rows = [
        {channel: entry[channel] for channel in "rgb"}
        | {"name": entry["label"].removesuffix("-ish").replace("grey", "gray")}
        for entry in json.loads(origin.read("colorData.json"))["entries"]
    ]
    yield table("answers.csv.gz", rows)


def w2c(origin: Repository) -> Files:
    probabilities = loadmat(io.BytesIO(origin.read(origin.find(r"w2c\.mat"))))["w2c"].round(4)
    centres = np.indices((32, 32, 32)).reshape(3, -1)[::-1].T * 8 + 3.5  # Red varies fastest.
    cells = np.hstack([centres, probabilities]).tolist()
    yield table("w2c.csv.gz", [dict(zip((*"rgb", *_W2C_NAMES), row, strict=True)) for row in cells])


PREPARERS = (home_clothes, objects, backdrops, myntra, ebay, xkcd_c3, codingtrain, w2c)
