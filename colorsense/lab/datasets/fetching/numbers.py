"""Preparing the sets of photos that show numbers."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from xml.etree import ElementTree

from colorsense.lab.datasets.fetching.preparing import Files, manifest, parse_table, photos, table
from colorsense.lab.datasets.fetching.repository import Repository

_SIDE = 480
# The origin gives only the two pressures. These are model-labelled.
_PULSES = {"image1.jpg": 72, "image2.jpg": 74, "image3.jpg": 65, "image4.jpg": 56, "image5.jpg": 56}
_MISNAMED_PUMPS = {"28.10": "2.810"}
_SVHN_PHOTOS = 256  # of each split
# The 24-plate edition's first plates, by their numbers in the 38-plate edition.
_SHORT_EDITION = (1, 2, 4, 6, 7, 8, 9, 11, 13, 14, 15, 16, 17, 18, 20, 22, 23)
_MISTAKES_IN_KEY = {5: "57"}


def seg_fuel_sacha(origin: Repository) -> Files:
    rows, paths = [], {}
    for quality in ("HQ", "MQ", "LQ"):
        for row in parse_table(origin.read(f"Datasets/{quality}_digital.csv"), ";"):
            name = f"{quality}/{row['image'][:12]}.jpg"
            rows.append({"file": name, "label": row["used_liter"]})
            paths[name] = f"Datasets/{quality}_digital/{row['image']}"
    yield table("labels.csv", rows)
    yield from photos(origin, paths, _SIDE, quality=80)


def seg_gaspump_kazmiekr(origin: Repository) -> Files:
    """A file's name gives its numbers, with A for the point."""
    rows, paths = [], {}
    for found in filter(None, map(re.compile(r"tests/(\w+/\w+)\.(jpg|png)", re.IGNORECASE).fullmatch, origin.blobs)):
        name = f"{found[1]}_{found[2]}.jpg"
        label = " ".join(re.findall(r"\d+A\d+", name)).replace("A", ".")
        rows.append({"file": name, "label": _MISNAMED_PUMPS.get(label, label)})
        paths[name] = found[0]
    yield table("labels.csv", rows)
    yield from photos(origin, paths, _SIDE, quality=85)


def seg_bp_clifford(origin: Repository) -> Files:
    folder = "Test_case/test_data"
    known = {row["filename"]: f"{row['SBP']} {row['DBP']}" for row in parse_table(origin.read(f"{folder}/labels.csv"))}
    yield table("labels.csv", [{"file": name, "label": known[name], "pulse": pulse} for name, pulse in _PULSES.items()])
    yield from photos(origin, {name: f"{folder}/{name}" for name in _PULSES}, _SIDE, quality=85)


def seg_meter_yuva(origin: Repository) -> Files:
    labels = _coco_labels(origin.read("data/yuva/coco.json"))
    full_names = {f"{name[:8]}.jpg": name for name in labels}
    chosen = {row["file"]: full_names[row["file"]] for row in manifest("seg_meter_yuva")}
    yield table("labels.csv", [{"file": name, "label": labels[full]} for name, full in chosen.items()])
    yield from photos(origin, {name: f"data/yuva/{full}" for name, full in chosen.items()}, _SIDE, quality=85)


def hand_orand_car_a(origin: Repository) -> Files:
    folder, rows, paths = "ORAND-CAR-2014-coco", [], {}
    for split in ("train", "val"):
        for full_name, label in _coco_labels(origin.read(f"{folder}/annotations/instances_{split}2017.json")).items():
            name = f"{split}/{full_name.partition('_png')[0]}.jpg"
            rows.append({"file": name, "label": label, "split": split})
            paths[name] = f"{folder}/images/{split}2017/{full_name}"
    yield table("labels.csv", rows)
    yield from photos(origin, paths, _SIDE, quality=85)


def svhn_full(pictures: Repository, boxes: Repository) -> Files:
    rows, paths = [], {}
    stems = [f"{split}/{number + 1}" for split in ("train", "test") for number in range(_SVHN_PHOTOS)]
    for stem, content in zip(stems, boxes.read_all(f"annotation/{stem}.xml" for stem in stems), strict=True):
        digits = ElementTree.fromstring(content).iter("object")
        label = _left_to_right((float(one.findtext("bndbox/xmin", "")), one.findtext("name", "")) for one in digits)
        rows.append({"file": f"{stem}.jpg", "label": label, "split": stem.partition("/")[0]})
        paths[f"{stem}.jpg"] = pictures.find(rf"{stem}\.png")
    yield table("labels.csv", rows)
    yield from photos(pictures, paths, _SIDE, quality=92)


def ishihara_real(photographs: Repository, scans: Repository) -> Files:
    key = json.loads(photographs.read("TestContents/MartinKrzywinski/plates.json").decode("utf-8-sig"))["plates"]
    answers = {number: plate["answer"] * plate["answer"].isdecimal() for number, plate in enumerate(key, 1)}
    answers |= _MISTAKES_IN_KEY
    rows = []
    for scan, origin, plates, ending in (
        ("krzywinski", photographs, tuple(answers), r"hires/ishihara-38-test-plates-{}\.png"),
        ("web38", scans, tuple(answers), r"img/{}-38\.png"),
        ("web24", scans, _SHORT_EDITION, r"img/(card)?{}(-24)?\.png"),
    ):
        names = [f"{scan}/{plate:02}.jpg" for plate in plates]
        rows += [{"file": name, "label": answers[plate]} for name, plate in zip(names, plates, strict=True)]
        paths = {name: origin.find(ending.format(place)) for place, name in enumerate(names, 1)}
        yield from photos(origin, paths, 400, quality=92, subsampling="4:4:4")
    yield table("labels.csv", rows)


def _coco_labels(annotations: bytes) -> dict[str, str]:
    """The digits of each picture that has a box around each of them."""
    coco, digits = json.loads(annotations), defaultdict(list)
    classes = {category["id"]: category["name"] for category in coco["categories"]}
    for box in coco["annotations"]:
        digits[box["image_id"]].append((box["bbox"][0], classes[box["category_id"]]))
    return {image["file_name"]: _left_to_right(digits[image["id"]]) for image in coco["images"] if digits[image["id"]]}


def _left_to_right(boxes: Iterable[tuple[float, str]]) -> str:
    """From each box's left edge and class. A class ends in its digit, as "Text 7" does, or "10" for zero."""
    return "".join(name[-1] for _, name in sorted(boxes, key=lambda box: box[0]))


PREPARERS = (
    seg_fuel_sacha,
    seg_gaspump_kazmiekr,
    seg_bp_clifford,
    seg_meter_yuva,
    hand_orand_car_a,
    svhn_full,
    ishihara_real,
)
