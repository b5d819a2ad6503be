"""TFLite's standard metadata, written with flatbuffers alone. Field numbers are those of metadata_schema.fbs."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

from colorsense.files import json_bytes

_OLDEST_TESTED, _VERSION_ENTRY = "2.14.0", b"min_runtime_version"
_DESCRIPTIONS, _AXIS_LABELS = 1, 2  # kinds of associated file
_IMAGE, _RGB, _NORMALISATION = 2, 1, 1


def oldest_runtime(tflite: bytes) -> str:
    """What the converter recorded, but nothing older than has been tried."""
    model = schema.Model.GetRootAs(tflite)
    entries = map(model.Metadata, range(model.MetadataLength()))
    stated = [bytes(model.Buffers(each.Buffer()).DataAsNumpy()) for each in entries if each.Name() == _VERSION_ENTRY]
    versions = [_OLDEST_TESTED, *(text for each in stated if (text := each.rstrip(b"\0").decode()))]
    return max(versions, key=lambda version: list(map(int, version.split("."))))


def output_labels(config: Mapping[str, Any]) -> dict[str, Sequence[str]]:
    labels = {"probabilities": config.get("labels"), "verdict": config.get("verdicts"), **config.get("details", {})}
    return {output: [label or "none" for label in each] for output, each in labels.items() if each}


def with_metadata(tflite: bytes, config: Mapping[str, Any]) -> bytes:
    """The same graph, with `probabilities` as its first output, and its config and labels inside."""
    model = schema.ModelT.InitFromPackedBuf(tflite, 0)
    outputs = sorted(model.signatureDefs[0].outputs, key=lambda output: (output.name != b"probabilities", output.name))
    model.subgraphs[0].outputs = [output.tensorIndex for output in outputs]
    names = [output.name.decode() for output in outputs]
    labels = {name: each for name, each in output_labels(config).items() if name in names}

    buffer, entry = schema.BufferT(), schema.MetadataT()
    buffer.data = np.frombuffer(_description(config, model.signatureDefs[0].inputs[0].name, names, labels), np.uint8)
    entry.name, entry.buffer = b"TFLITE_METADATA", len(model.buffers)
    model.buffers.append(buffer)
    model.metadata = [*(each for each in model.metadata or [] if each.name != entry.name), entry]
    builder = flatbuffers.Builder(len(tflite))
    builder.Finish(model.Pack(builder), b"TFL3")

    # The standard appends associated files as an uncompressed zip.
    file = io.BytesIO(builder.Output())
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr(zipfile.ZipInfo("config.json"), json_bytes(config))
        for name, each in labels.items():
            archive.writestr(
                zipfile.ZipInfo(f"{name}.txt"), "".join(f"{' '.join(label.splitlines())}\n" for label in each)
            )
    return file.getvalue()


def _description(config: Mapping[str, Any], input_name: bytes, outputs: list[str], labels: Mapping[str, Any]) -> bytes:
    builder = flatbuffers.Builder()
    text = builder.CreateString

    def table(children: Mapping[int, int], codes: Mapping[int, int] | None = None) -> int:
        builder.StartObject(8)
        for field, child in children.items():
            builder.PrependUOffsetTRelativeSlot(field, child, 0)
        for field, code in (codes or {}).items():
            builder.PrependInt8Slot(field, code, 0)
        return int(builder.EndObject())

    def vector(*children: int) -> int:
        builder.StartVector(4, len(children), 4)
        for child in children[::-1]:
            builder.PrependUOffsetTRelative(child)
        return int(builder.EndVector())

    def attached(name: str, kind: int) -> int:
        return vector(table({0: text(name)}, {2: kind}))

    fields = {0: text(input_name), 1: text("; ".join(map(str, list(config["input"].values())[1:])))}
    if len(config["input"]["shape"]) == 4:
        # The graph does its own scaling, so the mean is 0 and the deviation 1.
        mean, deviation = (builder.CreateNumpyVector(np.array([number], np.float32)) for number in (0, 1))
        fields[3] = table({1: table({}, {0: _RGB})}, {0: _IMAGE})
        fields[4] = vector(table({1: table({0: mean, 1: deviation})}, {0: _NORMALISATION}))
    described = [
        table({0: text(name)} | ({6: attached(f"{name}.txt", _AXIS_LABELS)} if name in labels else {}))
        for name in outputs
    ]
    graph = table({2: vector(table(fields)), 3: vector(*described)})
    name, licence = text(f"colorsense {config['name']}"), text("MIT")
    whole = {0: name, 3: vector(graph), 5: licence, 6: attached("config.json", _DESCRIPTIONS), 7: text("1.0.0")}
    builder.Finish(table(whole), b"M001")
    return bytes(builder.Output())
