"""Downloads, from a server on loopback."""

import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from conftest import encoded
from git_host import GitHost
from PIL import Image

from colorsense import ColorsenseError
from colorsense.cli import bench, listing
from colorsense.files import npz_bytes
from colorsense.lab.datasets import fetching
from colorsense.lab.datasets.catalogue import cache_folder, dataset_folder, obtainable, ready_folder
from colorsense.lab.datasets.digits import mnist
from colorsense.lab.datasets.number_photos import named_numbers
from colorsense.lab.datasets.sources import sources
from colorsense.lab.studies.studies import DATASETS

PUMPS, REPOSITORY = "digits/seg_gaspump_kazmiekr", "kazmiekr/GasPumpOCR"
COUNT = 12  # three batches


def noise(seed, width=40):
    return encoded(np.random.default_rng(seed).integers(0, 256, (30, width, 3), np.uint8))


@pytest.fixture
def nothing_here(tmp_path, monkeypatch):
    monkeypatch.delenv("COLORSENSE_DATA", raising=False)
    monkeypatch.setattr("pooch.os_cache", lambda _: tmp_path / "cache")


@pytest.fixture
def pin(monkeypatch):
    return lambda name, **changes: monkeypatch.setitem(sources(), name, replace(sources()[name], **changes))


@pytest.fixture
def host(nothing_here, pin, tmp_path, monkeypatch):
    """Serves a small set of petrol pumps, laid out like the real one."""
    with GitHost(tmp_path / "origins") as host:
        for name, value in host.environment.items():
            monkeypatch.setenv(name, value)
        pin("digits/mnist", origin=f"{host.url}/mnist.npz")
        monkeypatch.delenv("COLORSENSE_OFFLINE")
        files = {f"tests/single_line/{number}A50.png": noise(number) for number in range(1, COUNT)}
        files |= {"tests/single_line/9A75.png": noise(0, 960), "film.bin": np.random.default_rng(0).bytes(10**6)}
        commit = host.commit(REPOSITORY, files)
        rows = [[f"single_line/{number}A50_png.jpg", f"{number}.50"] for number in range(1, COUNT)]
        rows.append(["single_line/9A75_png.jpg", "9.75"])
        check = replace(sources()[PUMPS].check, sha256=hashlib.sha256(json.dumps(sorted(rows)).encode()).hexdigest())
        pin(PUMPS, repositories={REPOSITORY: commit}, check=check)
        yield host
        host.shutdown()


def from_answer(host, count, spoil):
    host.spoil = lambda body: spoil(body) if len(host.sent) >= count else body


def cut_short(body):
    return body[: len(body) // 2]


def one_byte_changed(body):
    return cut_short(body) + bytes([body[len(body) // 2] ^ 1]) + body[len(body) // 2 + 1 :]


def fails(cause, name=PUMPS):
    with pytest.raises(ColorsenseError, match=f"cannot fetch {name}: .*{cause}") as raised:
        dataset_folder(name)
    assert "\n" not in str(raised.value) and ready_folder(name) is None


def test_a_set_comes_once_from_its_pinned_commit_and_is_prepared(host):
    host.commit(REPOSITORY, {"tests/single_line/77A77.png": noise(77)})
    photos = named_numbers("seg_gaspump_kazmiekr").photos
    assert len(photos) == COUNT and photos[-1].numbers == ("9.75",)
    assert Image.open(photos[-1].path).size == (480, 15)
    assert sum(map(len, host.sent)) < 200_000, "the large file that the set does not need was downloaded"
    assert [path for path in cache_folder().iterdir() if path.is_dir()] == [ready_folder(PUMPS)]
    host.sent.clear()
    assert named_numbers("seg_gaspump_kazmiekr").photos == photos and not host.sent


def test_the_licence_and_size_come_first_and_then_progress(host, capfd):
    said = []
    host.spoil = lambda body: said.append(capfd.readouterr()) or body
    dataset_folder(PUMPS)
    said.append(capfd.readouterr())
    assert f"roughly 10 MB from https://github.com/{REPOSITORY}; licence: none stated" in said[0].err
    assert f"{COUNT}/{COUNT}" in said[-1].err and not any(each.out for each in said)


@pytest.mark.parametrize("spoil", [cut_short, one_byte_changed])
def test_a_spoiled_download_is_not_ready_and_goes_on_from_where_it_was(host, spoil):
    from_answer(host, 4, spoil)  # the listing and two batches arrive
    fails("git fetch failed")
    host.spoil, host.sent = bytes, []
    assert len(list(dataset_folder(PUMPS).rglob("*.jpg"))) == COUNT and len(host.sent) == 1


def test_ctrl_c_leaves_nothing_ready_and_loses_nothing(host, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(fetching, "_check", interrupt)
        dataset_folder(PUMPS)
    assert ready_folder(PUMPS) is None
    host.sent.clear()
    assert dataset_folder(PUMPS).is_dir() and not host.sent


def test_a_store_that_was_damaged_on_disk_is_fetched_afresh(host):
    from_answer(host, 3, cut_short)
    fails("git fetch failed")
    pack = max(cache_folder().rglob("*.pack"), key=lambda path: path.stat().st_size)
    pack.chmod(0o600)
    pack.write_bytes(one_byte_changed(pack.read_bytes()))
    host.spoil = bytes
    fails("was damaged")
    assert dataset_folder(PUMPS).is_dir()


def test_other_labels_than_ours_are_refused(host, pin):
    pin(PUMPS, repositories={REPOSITORY: host.commit(REPOSITORY, {"tests/single_line/77A77.png": noise(77)})})
    fails("labels.csv came out unlike")


def test_a_newly_pinned_set_is_not_mistaken_for_the_old(host, pin):
    dataset_folder(PUMPS)
    pin(PUMPS, repositories={REPOSITORY: "1" * 40})
    fails("git fetch failed")


def test_an_origin_that_is_gone_or_a_missing_git_is_named(host, pin, monkeypatch):
    pin(PUMPS, repositories={"nobody/nothing": "1" * 40})
    fails("https://github.com/nobody/nothing .*not found")
    monkeypatch.setenv("PATH", "")
    fails("needs git")


def test_a_name_in_an_origins_table_cannot_lead_out_of_the_folder(host, pin):
    name, escape = "digits/seg_fuel_sacha", "../../x.jpg"
    files = {f"Datasets/{part}_digital.csv": f"used_liter;image\n1;{escape}".encode() for part in ("HQ", "MQ", "LQ")}
    pin(name, repositories={"a/b": host.commit("a/b", files)})
    fails("not as expected", name)
    assert not list(cache_folder().parent.rglob("x.jpg"))


@pytest.mark.parametrize("escape", ["../x.jpg", "{cache}/x.jpg"])
def test_no_prepared_file_is_written_outside_its_folder(host, monkeypatch, escape):
    files = [(escape.format(cache=cache_folder()), b"")]
    monkeypatch.setitem(fetching.PREPARERS, "seg_gaspump_kazmiekr", lambda _: files)
    fails("leads out of its folder")
    assert not list(cache_folder().rglob("x.jpg"))


def test_a_link_at_the_origin_is_not_followed(host, pin, tmp_path):
    (own := tmp_path / "own.png").write_bytes(noise(1))
    commit = host.commit(REPOSITORY, {"tests/single_line/1A50.png": bytes(own)}, mode="120000")
    pin(PUMPS, repositories={REPOSITORY: commit})
    fails("picture")


def test_two_runs_at_once_share_one_download(host):
    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(dataset_folder, [PUMPS] * 2))) == 1
    assert len(host.sent) == 4


def test_files_pinned_by_their_own_hashes_need_no_commit(host):
    content = noise(3)
    blob = hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()
    origin = fetching.Repository(REPOSITORY, None, cache_folder() / "store")
    assert list(origin.read_blobs([blob, blob])) == [content] * 2


def test_mnist_is_checked_by_its_hash(host, pin):
    images = np.random.default_rng(0).integers(0, 256, (5, 28, 28), np.uint8)
    archive = npz_bytes(x_train=images[:3], y_train=[4, 5, 6], x_test=images[3:], y_test=[7, 8])
    host.plain["/mnist.npz"] = archive
    fails("does not have the pinned hash", "digits/mnist")
    pin("digits/mnist", sha256=hashlib.sha256(archive).hexdigest())
    assert np.array_equal(mnist("test").images, images[3:]) and mnist("train").labels.tolist() == [4, 5, 6]


def test_a_copy_of_ones_own_comes_first_and_offline_means_no_request(host, tmp_path, monkeypatch):
    monkeypatch.setenv("COLORSENSE_OFFLINE", "1")
    with pytest.raises(ColorsenseError, match="COLORSENSE_OFFLINE forbids"):
        dataset_folder(PUMPS)
    (tmp_path / "own" / PUMPS).mkdir(parents=True)
    monkeypatch.setenv("COLORSENSE_DATA", str(tmp_path / "own"))
    assert dataset_folder(PUMPS) == tmp_path / "own" / PUMPS and not host.sent


def test_a_set_that_cannot_be_fetched_says_why_and_studies_go_on_without_it(nothing_here):
    with pytest.raises(ColorsenseError, match="cannot be fetched: which 250"):
        dataset_folder("digits/ishihara_generated")
    kept, (note,) = obtainable("digits", ["ishihara_real", "ishihara_generated"])
    assert kept == ["ishihara_real"] and note.startswith("ishihara_generated is left out")


def test_the_list_tells_what_each_set_needs(host, capsys):
    def lines():
        assert bench.main(["--list"]) == 0
        return dict(line.split(": ", 1) for line in capsys.readouterr().out.splitlines() if ": " in line)

    listed = lines()
    assert not host.sent and listing.NEEDS.keys() == DATASETS.keys()
    assert listed["home_clothes"].endswith("Would download roughly 140 MB.")
    assert listed["pixel"].endswith("Needs no data.") and "Cannot run" in listed["objects_val"]
    assert "Leaves out seg_mixed and everyday" in listed["displays"]
    assert "Needs the train extra" in listed["blur"] and "train extra" not in listed["digit"]
    assert listed[PUMPS].startswith("would download") and listed["digits/seg_mixed"].startswith("cannot be fetched: ")
    folder = dataset_folder(PUMPS)
    assert lines()[PUMPS] == f"ready in {folder}; licence: none stated"
