import json
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema
from conftest import ROOT

from colorsense.cli.main import main
from colorsense.export import export_model
from colorsense.models import NETS, SHIPPED, Model


def in_own_environment(script, *arguments, packages):
    """Runs a client whose requirements clash with ours, and returns the JSON that it prints."""
    if not shutil.which("uv"):
        pytest.skip("needs uv")
    wanted = [f"--with={package}" for package in packages]
    # MediaPipe reports its use to Google, so the client runs without a network where the system allows that.
    can_unplug = shutil.which("unshare") and not subprocess.run(["unshare", "-rn", "true"]).returncode
    python = ["unshare", "-rn", "python"] if can_unplug else ["python"]
    command = ["uv", "run", "--quiet", "--no-project", "--isolated", "--python=3.11", *wanted, *python]
    done = subprocess.run([*command, ROOT / "tests/clients" / script, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_shipped_files_export_without_tensorflow():
    script = (
        "import sys; sys.modules['tensorflow'] = sys.modules['keras'] = None; from colorsense.cli.main import main; "
    )
    subprocess.run([sys.executable, "-c", script + "sys.exit(main(['export', 'all', '--out', 'out']))"], check=True)
    assert json.loads(zipfile.ZipFile("out/digit/model.tflite").read("config.json"))["oldest_runtime"] == "2.14.0"


@pytest.mark.parametrize("name", NETS)
def test_a_file_has_builtin_ops_and_static_shapes_and_holds_its_config(name, exported):
    model = Model(exported / name)
    graph = schema.ModelT.InitFromPackedBuf(model.tflite, 0)
    assert all(code.customCode is None for code in graph.operatorCodes)
    assert all(tensor.shapeSignature is None or min(tensor.shapeSignature) > 0 for tensor in graph.subgraphs[0].tensors)
    inside = json.loads(zipfile.ZipFile(model.folder / "model.tflite").read("config.json"))
    assert inside | {"crc32": model.config["crc32"]} == model.config
    assert (model.folder / "README.md").read_text().startswith("# Model card")


def test_the_exported_files_are_small(exported):
    sizes = {name: (exported / name / "model.tflite").stat().st_size for name in NETS}
    assert sizes.pop("colour") <= 6.5e6
    assert sum(sizes.values()) < 6e6 and sizes["finder"] + sizes["reader"] < 3e6


def test_mediapipe_returns_our_names(exported):
    pairs = ["colour/model.tflite", "reference/red.png", "digit/model.tflite", "reference/seven.png"]
    assert in_own_environment(
        "mediapipe_client.py", *(exported / name for name in pairs), packages=["mediapipe==1.5.0"]
    ) == ["red", "7"]


def test_the_oldest_stated_runtime_runs_every_file(exported, tmp_path):
    pytest.importorskip("keras", reason="needs the train extra")
    export_model("plate", tmp_path, precision="int8")  # quantised dense layers are what newer converters break
    files = [*(exported / name / "model.tflite" for name in NETS), tmp_path / "plate/model.tflite"]
    outputs = in_own_environment("old_runtime_client.py", *files, packages=["tflite-runtime==2.14.0", "numpy<2"])
    for file, old in zip(files, outputs, strict=True):
        model = Model(file.parent)
        for name, new in model(np.resize((200, 30, 40), model.config["input"]["shape"][1:])).items():
            assert name == "boxes" or old[name] == pytest.approx(new, abs=0.03, rel=0.01)


def test_bad_requests_get_one_line_and_write_nothing(tmp_path, capsys):
    own = shutil.copytree(SHIPPED / "value", tmp_path / "models/value")
    for arguments, cause in [
        (["colur", "--out", "out"], "neither a model folder"),
        (["colour", "--format", "web", "--out", "out"], "export all"),
        (["colour", "--format", "coreml", "--precision", "int8", "--out", "out"], "for TFLite"),
        ([str(own), "--out", "models"], "would replace it"),
    ]:
        assert main(["export", *arguments]) == 1
        assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["models"]


def test_a_model_of_the_first_release_exports(tmp_path):
    export_model(ROOT / "tests/stored/colour", tmp_path)
    assert json.loads((tmp_path / "reference/cases.json").read_text())["cases"][0]["name"] == "red"


def test_a_reader_too_old_to_answer_still_exports(tmp_path):
    # The real ones may not be passed on, so another graph that decodes no text stands in.
    own = shutil.copytree(SHIPPED / "plate", tmp_path / "own")
    (own / "config.json").write_text(json.dumps(Model(own).config | {"name": "reader"}))
    export_model(own, tmp_path / "out")
    assert Model(tmp_path / "out/reader")(0).keys() == Model(own)(0).keys()
    assert json.loads((tmp_path / "out/reference/cases.json").read_text())["cases"] == []
