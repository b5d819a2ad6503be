"""The one report writer: plain text, JSON, and a self-contained page."""

import base64
import io
import re
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
from matplotlib.figure import Figure
from PIL import Image
from tabulate import tabulate

from colorsense.files import check_replaceable, json_bytes, read_our_json, sealed, write_files
from colorsense.lab.studies.report import Chart, Matrix, Report, Table

FORMAT_VERSION = 1
_PIXELS_AN_INCH = 90
_SHARPNESS = 1.5  # A chart has this many pixels for each that it takes up on the page.
_RECORD_KEYS = ["format_version", "title", "reduced", "notes", "results", "tables", "charts", "problems"]
_PARTS_OF_A_PAGE = ("default-src 'none'; img-src data:; style-src 'unsafe-inline'", "tbody th { font-weight: normal; }")


def as_text(report: Report) -> str:
    parts = ["\n".join([_title(report), *report.about, *report.notes])]
    for table in report.blocks:
        if isinstance(table, Table) and table.rows:
            rows = [{heading: _cell(value) for heading, value in row.items()} for row in table.rows]
            body = tabulate(rows, "keys", "plain", disable_numparse=True)
            parts.append("\n".join(filter(None, [table.title, table.note, body])))
    return "\n\n".join(parts) + "\n"


def write_report(report: Report, folder: Path) -> list[Path]:
    pages = jinja2.Environment(loader=jinja2.PackageLoader("colorsense.lab.studies", "."), autoescape=True)
    pages.filters.update(laid_out=_laid_out, picture=_picture_uri, chart=_chart_uri, width=_chart_width)
    page = pages.get_template("report.html.jinja").render(report=report, title=_title(report))
    record = {
        "format_version": FORMAT_VERSION,
        "title": _title(report),
        "reduced": report.reduced,
        "about": report.about,
        "notes": report.notes,
        "results": report.results,
        "tables": {block.title: block.rows for block in report.blocks if isinstance(block, Table)},
        "charts": {block.title: block.numbers for block in report.blocks if isinstance(block, Chart | Matrix)},
        "problems": report.problems,
    }
    record_path, page_path = _paths(report.name, report.reduced, folder)
    contents = {record_path: json_bytes(_storable(record)), page_path: page.encode(errors="replace")}
    write_files({path: sealed(content) for path, content in contents.items()}, recognise=_is_report)
    return list(contents)


def check_report(name: str, reduced: bool, folder: Path) -> None:
    """Refuse now what `write_report` would refuse after the study."""
    check_replaceable(_paths(name, reduced, folder), recognise=_is_report)


def _paths(name: str, reduced: bool, folder: Path) -> tuple[Path, Path]:
    """A reduced run never replaces the report of a real one."""
    stem = re.sub(r"[^\w-]+", "-", name) + ("-reduced" if reduced else "")
    return folder / f"{stem}.json", folder / f"{stem}.html"


def _is_report(path: Path) -> bool:
    """Knows the reports of release 0.3.0, which have no checksum."""
    if path.suffix == ".json":
        return list(read_our_json(path)) == _RECORD_KEYS
    page = path.read_text("utf-8")
    return all(part in page for part in _PARTS_OF_A_PAGE) and page.endswith("</main>\n</body>\n</html>")


def _title(report: Report) -> str:
    return report.title + " (reduced run)" * report.reduced


def _cell(value: Any) -> str:
    if value is None or value != value:
        return "-"
    if type(value) not in (float, np.float32, np.float64):
        return str(value)
    return f"{value:.3g}" if abs(value) < 100 else f"{value:,.0f}"


def _laid_out(table: Table) -> list[list[str]]:
    """The headings and rows for a narrow page, where only the first column stays in view as a table scrolls.

    That column joins the first two if it takes both to name a row, and the paper's figure comes right after ours.
    """
    headings = list(table.rows[0])
    if "paper" in headings and (ours := next((each for each in ("ours", "accuracy") if each in headings), None)):
        headings.remove("paper")
        headings.insert(headings.index(ours) + 1, "paper")
    rows = [[_cell(row.get(heading)) for heading in headings] for row in table.rows]
    takes_two = len({row[0] for row in rows}) < len({tuple(row[:2]) for row in rows}) == len(rows)
    return [[": ".join(row[:2]), *row[2:]] if takes_two else row for row in (headings, *rows)]


def _storable(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {str(key): _storable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_storable(item) for item in value]
    if isinstance(value, float):
        return round(value, 5) if np.isfinite(value) else None
    return value


def _picture_uri(pixels: np.ndarray) -> str:
    buffer = io.BytesIO()
    Image.fromarray(pixels).save(buffer, "WEBP", quality=90)
    return "data:image/webp;base64," + base64.b64encode(buffer.getvalue()).decode()


def _chart_uri(figure: Figure) -> str:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=_PIXELS_AN_INCH * _SHARPNESS)
    return "data:image/png;base64," + base64.b64encode(buffer.getvalue()).decode()


def _chart_width(figure: Figure) -> int:
    return round(figure.get_figwidth() * _PIXELS_AN_INCH)
