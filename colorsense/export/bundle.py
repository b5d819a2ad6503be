"""`export_model`: models with everything that an app needs beside them."""

import functools
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

from colorsense.errors import ColorsenseError, OutdatedModelError
from colorsense.export import references
from colorsense.export.earlier import is_earlier_export
from colorsense.export.metadata import oldest_runtime, with_metadata
from colorsense.export.sources import NetSource, Source, sources_named
from colorsense.export.web import site_files
from colorsense.files import StrPath, check_replaceable, json_bytes, write_files
from colorsense.licences import licence_texts
from colorsense.models import EXPORT_FORMATS, NETS, PRECISIONS, Graph, using
from colorsense.models.agreement import check_agreement
from colorsense.speech.phrases import FOLDER as SPEECH

if TYPE_CHECKING:
    from colorsense.classifiers import ColourClassifier

_ON_THE_WEB = tuple(name for name in NETS if name not in ("value", "digit"))


def export_model(
    model: "StrPath | ColourClassifier", out: StrPath, format: str = "tflite", precision: str | None = None
) -> list[Path]:
    """Write models into a folder. Each is checked first: if one fails, none is written.

    Args:
        model: "all"; "colour", "value", "digit", "plate", "finder", "reader" or "layout", or "numbers" for the last
            three; a folder from `colorsense train`; "tree", "svm" or "knn"; or a fitted classifier or its file.
        out: The folder. It gets a folder for each model, and `speech`, `reference` and `licences`.
        format: "tflite", "coreml", or "web" for the camera page.
        precision: "float32", "float16" or "int8", for nets as TFLite. The default is the one that they were saved in.

    Returns:
        The files written.

    Raises:
        ColorsenseError: If the model is unknown or damaged, the options do not go together, or a converted model
            disagrees with its source. Also if a file in the way is not an unedited one of an earlier export.

    Example:
        >>> from colorsense.export import export_model
        >>> "model.tflite" in [path.name for path in export_model("value", "assets")]
        True
    """
    _check_options(model, format, precision)
    sources = [source for source in sources_named(model) if format != "web" or source.name in _ON_THE_WEB]
    inputs = [path for source in sources for path in source.input_files()]
    recognise = functools.partial(is_earlier_export, Path(out))
    # Converting is slow, so the files that are known already are checked before it.
    known = [*(f"{source.name}/config.json" for source in sources), "reference/cases.json"]
    check_replaceable([Path(out, name) for name in known], inputs=inputs, recognise=recognise)

    contents = {Path(out, name): content for name, content in _bundle(sources, format, precision).items()}
    write_files(contents, inputs=inputs, recognise=recognise)
    return list(contents)


def _check_options(model: object, format: str, precision: str | None) -> None:
    if format not in EXPORT_FORMATS:
        raise ColorsenseError(f"the format must be one of {', '.join(EXPORT_FORMATS)}, not {format!r}")
    if precision and (precision not in PRECISIONS or format == "coreml"):
        raise ColorsenseError(f"the precision is for TFLite files, and is one of {', '.join(PRECISIONS)}")
    if format == "web" and model != "all":
        raise ColorsenseError("the page needs several models: export all, with COLORSENSE_MODELS set if some are yours")


def _bundle(sources: list[Source], format: str, precision: str | None) -> dict[str, bytes]:
    """The content of every file, by its name within the export."""
    files = _inside("speech", {path.name: path.read_bytes() for path in sorted(SPEECH.glob("*.json"))})
    for source in sources:
        model_files = _coreml_files(source) if format == "coreml" else _tflite_files(source, precision)
        files |= _inside(source.name, model_files | source.extras())
    files |= _inside("licences", licence_texts())
    if format == "web":
        files |= site_files(files)
    # The reference answers must come from the nets being exported, which need not be the shipped ones.
    with using({source.name: source.model for source in sources if isinstance(source, NetSource)}):
        cases = [case for source in sources for case in _cases(source, format)]
        return files | references.files(cases)


def _cases(source: Source, format: str) -> list[references.Case]:
    """An outdated model is exported without any, for the app code of its own release. The page could not run it."""
    try:
        return source.cases()
    except OutdatedModelError:
        if format == "web":
            raise
        return []


def _inside(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _config_without_checksum(source: Source) -> dict[str, Any]:
    """The config goes inside the model file, so it cannot hold that file's checksum."""
    return {key: value for key, value in source.config.items() if key != "crc32"}


def _tflite_files(source: Source, precision: str | None) -> dict[str, bytes]:
    conversion = source.tflite(precision)
    config = _config_without_checksum(source) | {"oldest_runtime": oldest_runtime(conversion.tflite)}
    tflite = with_metadata(conversion.tflite, config)
    graph = Graph(tflite)
    results = [graph(sample) for sample in conversion.samples]
    check_agreement(f"the TFLite file for {source.name}", results, conversion.expected, precision or "float32")
    return {"model.tflite": tflite, "config.json": json_bytes(config | {"crc32": zlib.crc32(tflite)})}


def _coreml_files(source: Source) -> dict[str, bytes]:
    from colorsense.export.coreml import package_files

    config = _config_without_checksum(source)
    package = package_files(source.function(), config, source.samples(), source.expected)
    return _inside(f"{source.name}.mlpackage", package) | {"config.json": json_bytes(config)}
