"""List which files of its origin each set holds, where no rule tells. No label is among the columns.

This needs the copies behind our figures, whose tables record each file's origin.

    COLORSENSE_DATA=/path/to/data python data/make_manifests.py
"""

from colorsense.lab.datasets.catalogue import dataset_folder
from colorsense.lab.datasets.fetching.preparing import MANIFESTS, parse_table, table

COLUMNS = {
    "colour/objects/index.csv": ("source", "path"),
    "colour/backdrops/index.csv": ("scene", "repo", "blob"),
    "colour/myntra/labels.csv": ("item", "source_px"),
    "digits/printed_sudoku/labels.csv": ("source_file",),
    "digits/seg_meter_yuva/labels.csv": ("file",),
}

for path, columns in COLUMNS.items():
    kind, title, file = path.split("/")
    rows = parse_table((dataset_folder(f"{kind}/{title}") / file).read_bytes())
    distinct = dict.fromkeys(tuple(row[column] for column in columns) for row in rows)
    name, content = table(f"{title}.csv.gz", [dict(zip(columns, cells, strict=True)) for cells in distinct])
    (MANIFESTS / name).write_bytes(content)
