import json
from pathlib import Path

import numpy as np
import pytest
from conftest import encoded, solid, write_photos

from colorsense.cli.bench import main
from colorsense.lab.datasets.photos import own_photos
from colorsense.lab.studies.charts import Coverage, coverage_chart
from colorsense.lab.studies.introductions import introduction
from colorsense.lab.studies.scoring import interval
from colorsense.lab.studies.studies import DATASETS

WARDROBE = {"red": (200, 30, 40), "Blue": (30, 60, 180), "Grey": (120, 120, 120)}


def bench(*arguments, status=0):
    assert main([*arguments, "--out", "out"]) == status
    [record], [page] = Path("out").glob("*.json"), Path("out").glob("*.html")
    return json.loads(record.read_text()), page.read_text()


def test_the_interval_is_wilsons():
    assert interval([True] * 80 + [False] * 20) == pytest.approx((0.7112, 0.8666), abs=1e-4)


def test_a_users_folder_is_scored_and_its_names_stay_text(tmp_path, capsys):
    folder = write_photos(tmp_path / "mine", WARDROBE)
    (folder / "red/<img src=x onerror=alert(1)>.png").write_bytes(encoded(solid((30, 60, 180))))
    (folder / "red/<b>broken.png").write_bytes(b"not a picture")
    record, page = bench("--dataset", "mine", status=1)
    assert (record["results"]["count"], record["results"]["accuracy"], len(record["problems"])) == (10, 0.9, 1)
    assert {row["colour"]: row["recall"] for row in record["tables"]["By colour"]} == {
        "red": 0.75,
        "blue": 1,
        "gray": 1,
    }
    assert "&lt;img src=x" in page and "<img src=x" not in page and "<b>" not in page
    assert page.count('src="') == page.count('src="data:image/') == 2
    assert "90.0%" in capsys.readouterr().out


def test_the_table_and_the_matrix_count_a_second_name_alike(tmp_path):
    write_photos(tmp_path / "mine", WARDROBE)
    rows = "red/0.png,pink,red", "red/1.png,pink,", "red/2.png,Burgundy,", "Blue/0.png,purplish blue,"
    (tmp_path / "mine/labels.csv").write_text("\n".join(["file,label,also", *rows]))
    record, page = bench("--dataset", "mine")
    assert record["charts"]["Confusion matrix"] == {
        "names": ["red", "blue", "pink"],
        "counts": [[1, 0, 0], [0, 1, 0], [1, 0, 1]],
    }
    shares = [(row["recall"], row["precision"]) for row in record["tables"]["By colour"]]
    assert shares == [(1, 0.5), (1, 1), (0.5, 1)] and "second fair name" in page


def test_folders_may_have_the_names_that_we_speak(tmp_path):
    folders = {"Navy": "blue", "beige": "brown", "light_grey": "gray", "Lime green": "chartreuse", "cream": "white"}
    folders |= {"azul marino": "blue", "gru\u0308n": "green", "dunkelrot": "red", "pinkish red": "red", "sock": None}
    mine = own_photos(write_photos(tmp_path / "mine", dict.fromkeys(folders, (9, 9, 9)), each=1))
    assert {photo.path.parent.name: photo.label for photo in mine.photos} | {"sock": None} == folders
    assert len(mine.skipped) == 1 and "'sock' is not one of the colours" in mine.skipped[0]


def test_every_set_is_described_and_every_paper_named():
    assert all(introduction(name, "colour") for name in DATASETS)
    assert "Evaluation of Colour Recognition" in introduction("home_clothes", "classifiers")[0]


def test_answers_of_equal_confidence_enter_the_curve_together():
    model = Coverage(np.array([True, True, False, False]), np.array([0.9, 0.5, 0.5, 0.1]), None)
    curve = coverage_chart("", {"$mine": model}).numbers["$mine"]
    assert curve["answered"].tolist() == [0.25, 0.75, 1] and curve["right"] == pytest.approx([1, 2 / 3, 0.5])


def test_the_classifiers_study_on_a_users_folder(tmp_path):
    write_photos(tmp_path / "mine", WARDROBE, each=7)
    record, _ = bench("--dataset", "mine", "--study", "classifiers")
    assert [(row["ours"], row["out of"]) for row in record["tables"]["Tested on held-out items"]] == [(1, 6)] * 4


@pytest.mark.parametrize("arguments", [["--dataset", "nothing"], ["--dataset", "mnist", "--study", "colour"]])
def test_a_wrong_request_is_one_line(arguments, capsys):
    assert main(arguments) == 1
    assert capsys.readouterr().err.count("\n") == 1


@pytest.mark.parametrize(
    ("dataset", "floor"),
    [("home_clothes", 0.885), ("ebay", 0.81), ("objects_val", 0.7), ("myntra", 0.62), ("codingtrain", 0.77)],
)
def test_the_shipped_models_keep_their_recorded_accuracy(data, dataset, floor):
    assert bench("--dataset", dataset)[0]["results"]["accuracy"] >= floor


def test_things_off_centre_are_named_and_advice_leads_to_answers(data):
    record, _ = bench("--dataset", "aim")
    assert record["results"]["named"] >= 0.78 and record["results"]["surely wrong"] <= 0.045
    assert all(row["sure and right after"] > 0.2 for row in record["tables"]["Following the advice"])


def test_the_textile_study_needs_no_data_and_says_what_it_is(monkeypatch):
    monkeypatch.delenv("COLORSENSE_DATA", raising=False)
    record, page = bench("--dataset", "textile", "--quick")
    tables = {title[:7]: rows for title, rows in record["tables"].items() if title.startswith("Table")}
    assert sorted(tables) == [f"Table {number}" for number in range(1, 10)]
    assert [row["paper"] for row in tables["Table 8"][:4]] == [0.34, 0.46, 0.51, None]
    assert all(row["ours"] > 0.3 for row in tables["Table 7"])
    assert "simulated" in record["notes"][0] and "(reduced run)" in page


def test_the_plate_study(data):
    record, _ = bench("--dataset", "plates", "--quick")
    assert record["results"]["ishihara_generated"] > 0.9
    assert max(row["wrongly sure"] for row in record["tables"]["Something in the way (simulated)"]) <= 0.05


def test_the_trust_study(data):
    record, _ = bench("--dataset", "trust", "--quick")
    assert record["results"]["warm"] > 0.75 and len(record["tables"]["Matching"]) == 3


def test_the_displays_study(data):
    record, page = bench("--dataset", "displays", "--quick")
    assert record["results"]["displays, fuel aside"] > 0.5 and "(reduced run)" in page


def test_the_digit_study(data):
    results = bench("--dataset", "digit", "--quick")[0]["results"]
    assert results["MNIST"] > 0.99 and results["sure_of_non_digits"] < 0.02


@pytest.mark.parametrize("dataset", ["mnist-inverted", "rotation", "blur", "cifar-rotation", "acuity", "ishihara"])
def test_each_net_study_runs_end_to_end(data, dataset, monkeypatch):
    pytest.importorskip("keras", reason="needs the train extra")
    from dataclasses import replace

    from colorsense.lab.studies import trainer

    # A few steps are enough to exercise the study. Real runs are recorded in benchmarks/.
    fit = trainer.fit
    monkeypatch.setattr(trainer, "fit", lambda net, draw, plan, **rest: fit(net, draw, replace(plan, steps=25), **rest))
    record, page = bench("--dataset", dataset, "--quick")
    assert record["reduced"] and record["charts"] and record["tables"]
    assert record["results"] and ("data:image/png" in page or 'class="matrix"' in page)
