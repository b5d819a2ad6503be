import pytest
from conftest import write_photos

from colorsense import ColorsenseError
from colorsense.lab.datasets.colour_lists import relabel_list
from colorsense.lab.datasets.photos import home_clothes, named_photos, own_photos


@pytest.mark.parametrize(
    "text",
    [
        "file,label\na/1.jpg,gray\nb.jpg,red\n",
        "\ufeffFile;Colour\r\na\\1.jpg;Grey\r\n;\r\nb.jpg; RED \r\n",
        "My wardrobe, 2027\n\nLabel\tFile Name\tnote\ngray\ta/1.jpg\nLabel\tFile Name\tnote\nred\tb.jpg\tnew\n",
        'sep=;\n"file";"label";\n"a/1.jpg";"gray";\nc.jpg;;\n"b.jpg";"red";',
    ],
)
def test_a_label_file_reads_the_same_however_it_was_saved(tmp_path, text):
    (tmp_path / "Labels.CSV").write_bytes(text.encode())
    photos = own_photos(tmp_path)
    assert [(photo.path, photo.label) for photo in photos.photos] == [
        (tmp_path / "a/1.jpg", "gray"),
        (tmp_path / "b.jpg", "red"),
    ]
    assert not photos.skipped


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a.jpg,red\n", "no header row"),
        (b"file,label\nr\xe9d.jpg,red\n", "UTF-8"),
        (b"file,label\na,b.jpg,red\n", "line 2: more cells"),
        (b"file,colour,class\na.jpg,red,blue\n", "two columns"),
        (b'file,label\n"a.jpg,red\nb.jpg,red\n', "not a readable table"),
        (b"file,label\na.jpg,mauve\n", "line 2: 'mauve' is not one of"),
    ],
)
def test_an_unclear_label_file_names_the_cause(tmp_path, content, cause):
    (tmp_path / "labels.csv").write_bytes(content)
    with pytest.raises(ColorsenseError, match=cause):
        own_photos(tmp_path)


def test_photos_in_one_subfolder_are_one_item(tmp_path):
    write_photos(tmp_path, {"red/shirt": (200, 0, 0), "blue": (0, 0, 200), "mauve": (150, 99, 150)}, each=2)
    photos = own_photos(tmp_path)
    assert [photo.item for photo in photos.photos] == ["blue/0.png", "blue/1.png", "red/shirt", "red/shirt"]
    assert len(photos.skipped) == 1 and "mauve" in photos.skipped[0]


@pytest.mark.parametrize(
    "text", ["Name,Hex\nNavy,000080", "colour;R;G;B\nNavy;0;0;128,0", 'name,value\nNavy,"rgb(0, 0, 128)"']
)
def test_a_colour_list_takes_values_in_any_form(tmp_path, text):
    (tmp_path / "list.csv").write_text(text)
    [colour] = relabel_list(tmp_path / "list.csv")
    assert (colour.name, colour.rgb, colour.relabelled.label) == ("Navy", (0, 0, 128), "blue")


@pytest.mark.parametrize(
    ("rows", "first"),
    [
        ("1.0;0.0;0.0", (255, 0, 0)),
        ("1,0;0,0;0,0", (255, 0, 0)),
        ("1;1;0\n0.5;0;0", (255, 255, 0)),  # A spreadsheet drops the ".0".
        ("0.2;0.4;1", (51, 102, 255)),
        ("1;0;0\n255;0;0", (1, 0, 0)),
        ("1.0;0.0;0.0\n255.0;0.0;0.0", (1, 0, 0)),
        ("0;0;0", (0, 0, 0)),
    ],
)
def test_the_whole_table_shows_whether_channels_are_fractions(tmp_path, rows, first):
    (tmp_path / "list.csv").write_text(f"r;g;b\n{rows}")
    assert relabel_list(tmp_path / "list.csv")[0].rgb == first


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1;0;0", "out of 1 or out of 255"),
        ("1.0;0.0;0.0\n255;0;0", "out of 1 or out of 255"),
        ("1;0;0\n0.5;0;0\n200;0;0", "out of 1 or out of 255"),
        ("1.5;0;0", "whole numbers"),
        ("nan;0;0", "whole numbers"),
        ("-0.5;1.0;0", "range 0-1"),
    ],
)
def test_channels_of_unclear_scale_are_not_guessed(tmp_path, rows, cause):
    (tmp_path / "list.csv").write_text(f"r;g;b\n{rows}")
    error = relabel_list(tmp_path / "list.csv")[0]
    assert isinstance(error, ColorsenseError) and "line 2" in str(error) and cause in str(error)


def test_a_hex_code_that_lost_its_zeros_is_not_guessed(tmp_path):
    (tmp_path / "list.csv").write_text("name,hex\nDeep,123")
    assert isinstance(relabel_list(tmp_path / "list.csv")[0], ColorsenseError)


def test_no_photographer_is_on_two_sides(data):
    fit, validation, test = ({photo.group for photo in home_clothes(split)} for split in ("fit", "validation", "test"))
    assert fit and validation and test and len(fit | validation | test) == len(fit) + len(validation) + len(test)
    assert len(validation) >= 30 and len(named_photos("home_clothes").photos) == 736


def test_a_missing_set_says_where_to_get_it(monkeypatch, tmp_path):
    monkeypatch.delenv("COLORSENSE_DATA", raising=False)
    monkeypatch.setattr("pooch.os_cache", lambda _: tmp_path)
    with pytest.raises(ColorsenseError, match=r"colour/ebay is missing.* from https://.*COLORSENSE_DATA"):
        named_photos("ebay")
