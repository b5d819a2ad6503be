"""The steps around the three number models: the finder proposes boxes, the reader reads them, and the layout decides.

No step here judges anything. The phone code does the same.
"""

from collections.abc import Mapping

import numpy as np

from colorsense.errors import OutdatedModelError
from colorsense.models import Model, load_model
from colorsense.numbers.windows import Box, cut_out

Outputs = dict[str, np.ndarray]


class Search:
    """The search of one picture."""

    def __init__(self, pixels: np.ndarray) -> None:
        self._pixels = pixels
        self._finder, self._reader, self._layout = map(load_model, ("finder", "reader", "layout"))
        for model, key in (self._finder, "verdicts"), (self._reader, "search"):
            if key not in model.config:
                remedy = f"run colorsense train {model.config['name']} again"
                raise OutdatedModelError(f"{model.folder} is from an earlier release: {remedy}")
        self._steps = self._reader.config["search"]
        self._rows = 0
        self._legible: list[Box] = []
        self._evidence: list[np.ndarray] = []

    def run(self) -> Outputs:
        """The layout's outputs."""
        height, width = self._pixels.shape[:2]
        longer = max(width, height)
        for squares in self._steps["looks"]:
            for across, down, side in squares:
                self._search(Box((0.5 + across) * width, (0.5 + down) * height, side * longer, side * longer))
            evidence = np.concatenate(self._evidence)
            decided = self._layout(np.pad(evidence, (0, self._layout.config["input"]["shape"][1] - len(evidence))))
            if not decided["look_closer"].item():
                break
        return decided

    def _search(self, square: Box) -> None:
        found = self._look(self._finder, square)
        if not self._evidence:
            self._evidence += [np.array(self._pixels.shape[1::-1]), found["verdict"]]
        places = found["boxes"].reshape(-1, 5).tolist()
        for score, (across, down, width, height, angle) in zip(found["scores"].tolist(), places, strict=True):
            if score < self._steps["least_score"] or self._rows == self._layout.config["rows"]:
                break
            if box := self._settled(square.part(across, down, width, height, 0)._replace(angle=angle), score):
                views = [self._read(box, shape)[1] for shape in self._steps["views"]]
                self._rows += 1
                self._evidence.append(np.array([score, *box]))
                self._evidence += [view[name] for view in views for name in self._layout.config["reader_outputs"]]

    def _settled(self, box: Box, score: float) -> Box | None:
        """The box as the reader corrects it, unless it holds no number or one that has been read."""
        for shape in self._steps["corrections"]:
            if not self._is_worth_reading(box):
                return None
            window, seen = self._read(box, shape)
            box, aim = window.part(*seen["box"].tolist()), self._reader.config["details"]["aim"][seen["aim"].argmax()]
            if aim == "no-number":
                return None
            if aim == "settled":
                break
            if aim == "upside-down":
                box = box.turned_over()
        if not self._is_worth_reading(box):
            return None
        if seen["is_legible"].item():
            self._legible.append(box)
        return box if seen["is_legible"].item() or score >= self._steps["strong_score"] else None

    def _is_worth_reading(self, box: Box) -> bool:
        taller, longer = self._steps["taller"], self._steps["longer"]
        is_read = any(
            each.holds(box) and box.height < taller * each.height and box.width < each.width + longer * each.height
            for each in self._legible
        )
        return not is_read and box.width > 0 and box.height >= self._steps["smallest_pixels"]

    def _read(self, box: Box, shape: Mapping[str, float]) -> tuple[Box, Outputs]:
        window = box.window(shape)
        return window, self._look(self._reader, window)

    def _look(self, model: Model, box: Box) -> Outputs:
        _, rows, columns, _ = model.config["input"]["shape"]
        return model(cut_out(self._pixels, box, (columns, rows)))
