"""The benchmark's page in a browser. It is here because the browser's fixtures are."""

from pathlib import Path

import pytest
from browsing import violations
from conftest import write_photos

from colorsense.bench import score
from colorsense.colour import PALETTE

pytest_plugins = ["browsing"]

# With each table scrolled to its end: the smallest text, and whether every row's name is still in view.
MEASURE = """() => {
  for (const box of document.querySelectorAll(".scroll")) box.scrollLeft = box.scrollWidth;
  const all = (selector) => [...document.querySelectorAll(selector)];
  return {
    pageWidth: document.documentElement.scrollWidth,
    smallestText: Math.min(...all("th, td").map((cell) => parseFloat(getComputedStyle(cell).fontSize))),
    namesInView: all("tbody th").every((cell) => cell.getBoundingClientRect().left >= 0),
    matrixRows: all(".matrix tbody tr").length,
  };
}"""


@pytest.mark.parametrize("width", [360, 1280])
def test_a_report_can_be_read_at_any_width(browser, width):
    write_photos(Path("mine"), PALETTE, each=1)
    _, path = score("mine", {"<b>" + "long_name_" * 6: lambda pixels: "sock"}, out="out").files
    with browser.new_context(viewport={"width": width, "height": 640}) as context:
        page = context.new_page()
        page.goto(path.resolve().as_uri())
        assert violations(page) == []
        assert page.evaluate(MEASURE) == {
            "pageWidth": width,
            "smallestText": pytest.approx(15, abs=1),
            "namesInView": True,
            "matrixRows": 14,
        }
