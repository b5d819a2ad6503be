"""Boards drawn ahead of training, since one takes longer to draw than to learn from."""

from functools import partial
from typing import NamedTuple

import cv2
import numpy as np
from tqdm import trange

from colorsense.lab.datasets.photos import backdrop_views, home_clothes, training_objects
from colorsense.lab.simulators.displays import labels, signs
from colorsense.lab.simulators.displays.board import Board, Mark
from colorsense.lab.simulators.displays.displays import cramped_display, display
from colorsense.lab.simulators.displays.lettering import Hands
from colorsense.lab.simulators.repeatable import plain_opencv
from colorsense.lab.simulators.things.canvas import pick
from colorsense.pictures import load_picture

ROOM_SIDE = 192
_MOST_ROOMS = 3000
_DECODERS = {1: cv2.IMREAD_COLOR, 2: cv2.IMREAD_REDUCED_COLOR_2, 4: cv2.IMREAD_REDUCED_COLOR_4}


class Stored(NamedTuple):
    """A board as a JPEG, to keep tens of thousands in memory."""

    jpeg: np.ndarray
    size: tuple[int, int]
    marks: list[Mark]
    words: list[Mark]

    @classmethod
    def of(cls, board: Board) -> "Stored":
        pixels = cv2.cvtColor(cv2.convertScaleAbs(np.maximum(board.pixels, 0)), cv2.COLOR_RGB2BGR)
        jpeg = cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, 90))[1]
        return cls(jpeg, (pixels.shape[1], len(pixels)), board.marks, board.words)

    def pixels(self, shrink: int) -> np.ndarray:
        return cv2.cvtColor(np.asarray(cv2.imdecode(self.jpeg, _DECODERS[shrink])), cv2.COLOR_BGR2RGB)


class Stock:
    """Boards, and `rooms`: real photos and simulated walls that show no number large enough to read."""

    @plain_opencv()
    def __init__(self, seed: int, count: int) -> None:
        rng = np.random.default_rng(seed)
        self.rooms = real_scenes(rng, min(_MOST_ROOMS, count // 12 + 1))
        shares = {
            display: 0.42,
            cramped_display: 0.04,
            signs.door_number: 0.19,
            partial(signs.handwritten, hands=Hands(rng, count // 10)): 0.06,
            labels.printed: 0.11,
            partial(labels.package, photos=self.rooms): 0.04,
            labels.shelf_label: 0.06,
            labels.drum_counter: 0.04,
            labels.buttons: 0.04,
        }
        makers, kinds = list(shares), rng.choice(len(shares), count, p=list(shares.values()))
        self._boards = [Stored.of(makers[kinds[index]](rng)) for index in trange(count, desc="boards", leave=False)]
        self.rooms += [Stored.of(signs.facade(rng, 2 * ROOM_SIDE)).pixels(2) for _ in range(len(self.rooms) // 2)]

    def board(self, rng: np.random.Generator) -> Stored:
        return pick(rng, self._boards)


def real_scenes(rng: np.random.Generator, count: int) -> list[np.ndarray]:
    """Photos of rooms, streets, shops and clothes."""
    clothes = [photo.path for photo in home_clothes("fit") if photo.pattern != "graphic"]
    shops = [photo.path for photo in training_objects() if photo.group == "grocery"]
    sources = [clothes, clothes, shops, backdrop_views()]
    return [load_picture(pick(rng, pick(rng, sources)), (ROOM_SIDE, ROOM_SIDE)) for _ in range(count)]
