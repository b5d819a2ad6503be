"""Each set's origin, rebuilt from the copy behind our figures: the same layout and formats, with our smaller photos."""

import csv
import gzip
import io
import json
import lzma
import re
import struct

import cv2
import numpy as np
from conftest import encoded
from scipy.io import savemat


def rows(folder, name="labels.csv"):
    with (gzip.open if name.endswith(".gz") else open)(folder / name, "rt", encoding="utf-8") as table:
        return list(csv.DictReader(table))


def text(lines, end="\n"):
    return end.join(lines).encode()


def photos(folder, path_of, name="labels.csv"):
    return {path_of(row): folder / row["file"] for row in rows(folder, name) if path_of(row)}


def home_clothes(folder):
    lines = [f"{row['id']},{row['group']},{row['category']},False" for row in rows(folder)]
    table = {"images.csv": text(["image,sender_id,label,kids", *lines[::-1]])}
    return [table | photos(folder, lambda row: f"images/{row['id']}.jpg")]


def objects(folder):
    index = rows(folder, "index.csv")
    names = dict.fromkeys(row["repo"] for row in index)
    return [{row["path"]: folder / row["file"] for row in index if row["repo"] == name} for name in names]


def backdrops(folder):
    panorama = cv2.imencode(".hdr", np.random.default_rng(0).random((16, 32, 3), np.float32))[1].tobytes()
    return [{row["path"]: panorama for row in rows(folder, "index.csv")}] * 2


def myntra(folder):
    lines = [f"{row['item']},{row['category']},{row['source_label']},{row['title']}" for row in rows(folder)]
    header = "id,articleType,baseColour,productDisplayName"
    large, square, small = (
        photos(folder, lambda row, pixels=pixels: row["source_px"] == pixels and f"images/{row['item']}.jpg")
        for pixels in ("900x1200", "224x224", "60x80")
    )
    first, second = ({"data/styles.csv": text([header, *lines[start::2]])} for start in (0, 1))
    return [large | first, square, small, second]


def ebay(folder):
    files = {}
    for column, listing, ending in ("file", "test_images", ".jpg"), ("mask", "mask_images", "_MASK.png"):
        paths = {re.sub(r".*/(.+)_(\w+)_(\d+).*", rf"\1/\2/\3{ending}", row[column]): row for row in rows(folder)}
        files |= {f"data/{path}": folder / row[column] for path, row in paths.items()}
        files[f"data/{listing}.txt"] = text([f"./{path}" for path in (*paths, f"cars/black/002{ending}")])
    return [files]


def xkcd_c3(folder):
    counts, bins, terms = [], {}, {}
    for row in rows(folder, "counts.csv.gz"):
        place = bins.setdefault(tuple(int(row[axis]) for axis in "Lab"), len(bins))
        counts.append((place, terms.setdefault(row["name"], len(terms)), int(row["count"])))
    sparse = [number for place, term, count in counts for number in (place * len(terms) + term, count)]
    survey = {"color": np.ravel(list(bins)).tolist(), "terms": list(terms), "T": sparse}
    return [{"data/xkcd/c3_data.json": json.dumps(survey).encode()}]


def codingtrain(folder):
    entries = [
        {channel: int(row[channel]) for channel in "rgb"} | {"label": f"{row['name'].replace('gray', 'grey')}-ish"}
        for row in rows(folder, "answers.csv.gz")
    ]
    return [{"colorData.json": json.dumps({"entries": entries}).encode()}]


def w2c(folder):
    savemat(saved := io.BytesIO(), {"w2c": np.loadtxt(folder / "w2c.csv.gz", delimiter=",", skiprows=1)[:, 3:]})
    return [{"color_naming/data/w2c.mat": saved.getvalue()}]


def seg_fuel_sacha(folder):
    files = photos(folder, lambda row: f"Datasets/{row['file'].replace('/', '_digital/')[:-4]}beef.jpg")
    for part, end in ("HQ", "\r"), ("MQ", "\n"), ("LQ", "\r\n"):
        lines = [f"0;{row['label']};{row['file'][3:-4]}beef.jpg" for row in rows(folder) if row["quality"] == part]
        files[f"Datasets/{part}_digital.csv"] = text([";used_liter;image", *lines], end)
    return [files]


def seg_gaspump_kazmiekr(folder):
    return [photos(folder, lambda row: "tests/" + re.sub(r"_([a-zA-Z]+)\.jpg", r".\1", row["file"]))]


def seg_bp_clifford(folder):
    table = text(["filename,SBP,DBP", *(f"{row['file']},{row['label'].replace(' ', ',')}" for row in rows(folder))])
    return [
        photos(folder, lambda row: f"Test_case/test_data/{row['file']}") | {"Test_case/test_data/labels.csv": table}
    ]


def boxes(row):
    return list(zip(row["label"], json.loads(row["boxes_xywh"]), strict=True))


def coco(chosen, name_of, prefix=""):
    categories = [{"id": 20 - digit, "name": f"{prefix}{digit}"} for digit in range(10)]
    images = [{"id": row["file"], "file_name": name_of(row)} for row in chosen]
    annotations = [
        {"image_id": row["file"], "category_id": 20 - int(digit), "bbox": box}
        for row in chosen
        for digit, box in boxes(row)[::-1]
    ]
    return json.dumps({"categories": categories, "images": images, "annotations": annotations}).encode()


def seg_meter_yuva(folder):
    def name_of(row):
        return row["file"].replace(".jpg", "-beef.jpg")

    labels = {"data/yuva/coco.json": coco(rows(folder), name_of, "Text ")}
    return [labels | photos(folder, lambda row: f"data/yuva/{name_of(row)}")]


def hand_orand_car_a(folder):
    def name_of(row):
        return row["file"].partition("/")[2].replace(".jpg", "_png.rf.beef.jpg")

    files = photos(folder, lambda row: f"ORAND-CAR-2014-coco/images/{row['split']}2017/{name_of(row)}")
    for split in ("train", "val"):
        chosen = [row for row in rows(folder) if row["split"] == split]
        files[f"ORAND-CAR-2014-coco/annotations/instances_{split}2017.json"] = coco(chosen, name_of)
    return [files]


def svhn_full(folder):
    def annotation(row):
        digit = "<object><name>{}</name><bndbox><xmin>{}</xmin></bndbox></object>"
        digits = [digit.format(int(name) or 10, box[0]) for name, box in boxes(row)]
        return text(["<annotation>", *digits, "</annotation>"])

    labels = {f"annotation/{row['file'][:-4]}.xml": annotation(row) for row in rows(folder)}
    return [photos(folder, lambda row: f"data/svhn/{row['file'][:-4]}.png"), labels]


def ishihara_real(folder):
    def scan(name, path):
        chosen = [row for row in rows(folder) if row["scan"] == name]
        return {path.format(place): folder / row["file"] for place, row in enumerate(chosen, 1)}

    key = [{"answer": row["label"].replace("57", "51") or "∅"} for row in rows(folder) if row["scan"] == "web38"]
    first = {"TestContents/MartinKrzywinski/plates.json": json.dumps({"plates": key}).encode()}
    first |= scan("krzywinski", "docs/svg_sources/hires/ishihara-38-test-plates-{}.png")
    return [first, scan("web38", "src/www/img/{}-38.png") | scan("web24", "src/www/img/card{}.png")]


def printed_sudoku(folder):
    images = np.load(folder / "printed_sudoku.npz")["x"]
    return [{row["source_file"]: encoded(image) for row, image in zip(rows(folder), images, strict=True)}]


def usps(folder):
    saved, files = np.load(folder / "usps.npz"), {}
    for split in ("train", "test"):
        matrix = np.column_stack([saved[f"y_{split}"], saved[f"x_{split}"].reshape(-1, 256) / 127.5 - 1])
        header = b"RDX2\nX\n" + struct.pack(">7i", 2, 0x20F00, 0x20300, 0x402, 1, 9, 3) + b"zip"
        content = header + struct.pack(">2i", 0x20E, matrix.size) + matrix.T.astype(">f8").tobytes()
        files[f"data/zip.{split}.RData"] = lzma.compress(content, preset=0)
    return [files]


def cifar10(folder):
    saved, files = dict(np.load(folder / "cifar10.npz")), {}
    for split in ("train", "test"):
        for place, jpeg in enumerate(np.split(saved[f"jpeg_{split}"], saved[f"offsets_{split}"][1:-1])):
            files[f"{split}/{saved['classes'][place % 10]}/{place // 10:04}.jpg"] = jpeg.tobytes()
    return [files]
