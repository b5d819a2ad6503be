"""`export_model`: models with everything that an app needs beside them."""

import os
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

from colorsense.errors import ColorsenseError
from colorsense.export import references
from colorsense.export.metadata import oldest_runtime, with_metadata
from colorsense.export.sources import NetSource, Source, sources_named
from colorsense.export.web import site_files
from colorsense.files import StrPath, json_bytes, write_files
from colorsense.models import EXPORT_FORMATS, NETS, PRECISIONS, Graph, using
from colorsense.models.agreement import check_agreement
from colorsense.speech.phrases import FOLDER as SPEECH

if TYPE_CHECKING:
    from colorsense.classifiers import ColourClassifier

_ON_THE_WEB = tuple(name for name in NETS if name not in ("value", "digit"))


def export_model(
    model: "StrPath | ColourClassifier", out: StrPath, format: str = "tflite", precision: str | None = None
) -> list[Path]:
    """Write models into a folder, and return the files written. Each is checked first: if one fails, none is written.

    Args:
        model: "all"; "colour", "value", "digit", "plate", "finder" or "reader", or "numbers" for the last two;
            a folder from `colorsense train`; "tree", "svm" or "knn"; or a fitted classifier or its file.
        out: The folder. It gets a folder for each model, `speech` and `reference`.
        format: "tflite", "coreml", or "web" for the camera page.
        precision: "float32", "float16" or "int8", for nets as TFLite. The default is the one that they were saved in.
    """
    if format not in EXPORT_FORMATS:
        raise ColorsenseError(f"the format must be one of {', '.join(EXPORT_FORMATS)}, not {format!r}")
    if precision and (precision not in PRECISIONS or format == "coreml"):
        raise ColorsenseError(f"the precision is for TFLite files, and is one of {', '.join(PRECISIONS)}")
    if format == "web" and model != "all":
        raise ColorsenseError("the page needs several models: export all, with COLORSENSE_MODELS set if some are yours")
    sources = [each for each in sources_named(model) if format != "web" or each.name in _ON_THE_WEB]
    nets = {each.name: each.model for each in sources if isinstance(each, NetSource)}
    if clash := next((net for name, net in nets.items() if _is_same(Path(out, name), net.folder)), None):
        raise ColorsenseError(f"{clash.folder} is the model itself, and exporting there would replace it")

    files = {f"speech/{path.name}": path.read_bytes() for path in sorted(SPEECH.glob("*.json"))}
    for source in sources:
        own = _coreml_files(source) if format == "coreml" else _tflite_files(source, precision)
        files |= {f"{source.name}/{name}": content for name, content in own.items()}
    if format == "web":
        files |= site_files(files)
    with using(nets):
        files |= references.files([case for source in sources for case in source.cases()])
    placed = {Path(out, name): content for name, content in files.items()}
    write_files(placed)
    return list(placed)


def _is_same(first: Path, second: Path) -> bool:
    return first.exists() and os.path.samefile(first, second)  # noqa: PTH121


def _tflite_files(source: Source, precision: str | None) -> dict[str, bytes]:
    plain, samples, expected = source.tflite(precision)
    config: dict[str, Any] = {key: value for key, value in source.config.items() if key != "crc32"}
    config["oldest_runtime"] = oldest_runtime(plain)
    tflite = with_metadata(plain, config)
    results = list(map(Graph(tflite), samples))
    check_agreement(f"the TFLite file for {source.name}", results, expected, precision or "float32")
    return {
        "model.tflite": tflite,
        "config.json": json_bytes({**config, "crc32": zlib.crc32(tflite)}),
        **source.extras(),
    }


def _coreml_files(source: Source) -> dict[str, bytes]:
    from colorsense.export.coreml import package_files

    config = {key: value for key, value in source.config.items() if key != "crc32"}
    package = package_files(source.function(), config, source.samples(), source.expected)
    files = {f"{source.name}.mlpackage/{name}": content for name, content in package.items()}
    return {**files, "config.json": json_bytes(config), **source.extras()}
