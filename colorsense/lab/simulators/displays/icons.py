"""The small pictures on devices and labels, which a reader could take for a 0, a 1 or a minus."""

import cv2
import numpy as np

_SIDE = 48
_INK = (255,)
# Outlines on a 10 x 10 grid.
_SHAPES = (
    "5,9 1,4 1,2 3,1 5,3 7,1 9,2 9,4",  # heart
    "5,0 8,4 6,4 6,10 4,10 4,4 2,4",  # arrow
    "1,8 5,2 9,8",  # triangle
    "5,0 8,6 7,9 3,9 2,6",  # drop
    "0,3 9,3 9,4 10,4 10,6 9,6 9,7 0,7",  # battery
    "6,0 2,6 5,6 4,10 8,4 5,4",  # bolt
    "2,3 8,7 5,10 5,0 8,3 2,7",  # Bluetooth
    "1,8 2,6 3,2 5,1 7,2 8,6 9,8",  # bell
)


def icon(rng: np.random.Generator, size: float) -> np.ndarray:
    """Ink from 0 to 255."""
    ink, line = np.zeros((_SIDE, _SIDE), np.uint8), int(rng.integers(2, 7))
    middle, radius = _SIDE // 2, _SIDE // 2 - 4
    match rng.integers(9):
        case 0:  # power
            gap = int(rng.integers(40))
            cv2.ellipse(ink, (middle, middle), (radius, radius), -90, gap, 360 - gap, _INK, line)
            cv2.line(ink, (middle, int(rng.integers(12))), (middle, middle), _INK, line)
        case 1:  # a clock, or a ring
            cv2.circle(ink, (middle, middle), radius, _INK, line)
            cv2.polylines(ink, [np.array([(middle, 12), (middle, middle), (33, 28)])], False, _INK, line)
        case 2:  # signal bars, or a bar graph
            count, rise = int(rng.integers(3, 7)), rng.random()
            for bar in range(count):
                left = bar * _SIDE // count
                ink[int(rise * (_SIDE - left - 8)) :, left : left + _SIDE * 2 // (3 * count)] = 255
        case 3:
            ink = character(rng)
        case _:
            corners = np.array([point.split(",") for point in _SHAPES[rng.integers(len(_SHAPES))].split()], int) * 4 + 4
            cv2.polylines(ink, [corners], True, _INK, line)
            if rng.random() < 0.6:
                cv2.fillPoly(ink, [corners], _INK)
    turned = np.rot90(ink, int(rng.integers(4)) * (rng.random() < 0.3)).copy()
    return cv2.resize(turned, (max(2, int(size)),) * 2, interpolation=cv2.INTER_AREA)


def character(rng: np.random.Generator) -> np.ndarray:
    """Bars, boxes and sweeps, much as in a Chinese or Korean character."""
    ink, line = np.zeros((_SIDE, _SIDE), np.uint8), int(rng.integers(2, 6))
    for _ in range(rng.integers(5, 10)):
        (left, top), (right, bottom) = rng.integers(3, 28, 2).tolist(), rng.integers(20, _SIDE - 3, 2).tolist()
        strokes = [
            [(left, bottom), (right, bottom)],
            [(left, top), (_SIDE - left, top)],
            [(right, top), (right, _SIDE - 3)],
            [(right, top), (left, bottom)],
            [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)],
        ]
        cv2.polylines(ink, [np.array(strokes[rng.integers(len(strokes))])], False, _INK, line)
    return ink


def characters(rng: np.random.Generator, size: float) -> np.ndarray:
    ink = np.hstack([character(rng) for _ in range(rng.integers(1, 5))])
    return cv2.resize(ink, None, fx=size / _SIDE, fy=size / _SIDE, interpolation=cv2.INTER_AREA)


def square_code(rng: np.random.Generator, size: float) -> np.ndarray:
    """Like a QR code, whose corner marks pass for 0s."""
    cells = (rng.random((int(rng.integers(17, 30)),) * 2) < 0.5).view(np.uint8)
    corner = np.pad(np.pad(np.ones((3, 3), np.uint8), 1), 1, constant_values=1)
    cells[:7, :7] = cells[:7, -7:] = cells[-7:, :7] = corner
    return cv2.resize(cells * np.uint8(255), (int(size),) * 2, interpolation=cv2.INTER_AREA)


def screw(rng: np.random.Generator, size: float) -> np.ndarray:
    """A round head with a slot or a cross, or only the slot inside a thin ring."""
    ink, middle = np.zeros((_SIDE, _SIDE), np.uint8), _SIDE // 2
    is_ring, angle = rng.random() < 0.4, rng.uniform(0, np.pi) * (rng.random() < 0.6)
    cv2.circle(ink, (middle, middle), middle - 3, _INK, 4 if is_ring else -1)
    for turn in [0, np.pi / 2][: rng.integers(3)]:
        reach = np.array([np.cos(angle + turn), np.sin(angle + turn)]) * (middle - 6)
        start, end = np.array([middle - reach, middle + reach], int).tolist()
        cv2.line(ink, start, end, (255 * is_ring,), 6)
    return cv2.resize(ink, (max(2, int(size)),) * 2, interpolation=cv2.INTER_AREA)


def barcode(rng: np.random.Generator, width: float, height: float) -> np.ndarray:
    bars = (rng.random((1, int(rng.integers(30, 90)))) < 0.5).view(np.uint8) * np.uint8(255)
    return cv2.resize(bars, (max(2, int(width)), max(2, int(height))), interpolation=cv2.INTER_AREA)
