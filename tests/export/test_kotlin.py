import json
import shutil
import struct
import subprocess

import numpy as np
import pytest
from conftest import ROOT

from colorsense.models import Model

CORE = sorted((ROOT / "export/android/src/main/kotlin/colorsense").glob("*.kt"))
CASES = [ROOT / "export/android/src/androidTest/kotlin/colorsense/ReferenceCases.kt", ROOT / "tests/clients/Cases.kt"]


def packed(value):
    """Parsed JSON in the form that Cases.kt receives."""
    if isinstance(value, dict):
        return b"m" + struct.pack(">i", len(value)) + b"".join(packed(key) + packed(value[key]) for key in value)
    if isinstance(value, list):
        return b"l" + struct.pack(">i", len(value)) + b"".join(map(packed, value))
    if isinstance(value, str):
        return b"s" + struct.pack(">h", len(value.encode())) + value.encode()
    if isinstance(value, bool):
        return b"b" + struct.pack("?", value)
    return b"0" if value is None else b"n" + struct.pack(">d", value)


def messages_of_the_core(files, models, folder):
    command = ["kotlin", "-cp", "classes", "colorsense.CasesKt", folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as core:

        def send(value):
            core.stdin.write(packed(value))
            core.stdin.flush()

        send(files)
        while message := core.stdout.read(int.from_bytes(core.stdout.read(2))).decode():
            if message in models:
                shape = models[message].config["input"]["shape"][1:]
                outputs = models[message](np.frombuffer(core.stdout.read(4 * np.prod(shape)), ">f4").reshape(shape))
                send({name: output.ravel().tolist() for name, output in outputs.items()})
            else:
                yield message
    assert core.returncode == 0, "a case differs: see the captured stderr"


def test_the_core_has_no_android_imports():
    imports = {line for path in CORE for line in path.read_text().splitlines() if line.startswith("import")}
    assert imports == {"import kotlin.math.*"}


@pytest.mark.skipif(not shutil.which("kotlinc"), reason="needs kotlinc")
def test_the_core_gives_pythons_answers(exported):
    models = {name: Model(exported / name) for name in ("colour", "finder", "reader", "layout", "plate")}
    files = {path.relative_to(exported).as_posix(): json.loads(path.read_bytes()) for path in exported.glob("*/*.json")}
    subprocess.run(["kotlinc", *CORE, *CASES, "-nowarn", "-d", "classes"], check=True)

    framing = files["reference/framing.json"]
    pictures = [
        case for case in files["reference/cases.json"]["cases"] if case["task"] in ("colour", "numbers", "plate")
    ]
    wording, streams = (files[f"reference/{name}.json"]["cases"] for name in ("wording", "stream"))
    assert len(pictures) > 25 and len(wording) > 500 and len(streams) > 40
    assert list(messages_of_the_core(files, models, exported)) == [
        f"pictures {len(pictures)}",
        f"wording {len(wording)}",
        f"resizing {len(framing['resized'])}",
        f"plateFinding {len(framing['plates'])}",
        f"streams {len(streams)}",
    ]
