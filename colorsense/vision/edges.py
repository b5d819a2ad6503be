"""The edges that an eye sees in a picture, at several scales, and those that another eye loses."""

import cv2
import numpy as np

# Blurs, as shares of the longer side: from small print up to a figure made of dots.
_SCALES = (1 / 400, 1 / 160, 1 / 72, 1 / 40)
# Steps in CIELAB between which an edge goes from unseen to plain.
_SEEN, _STILL_SEEN = (4, 12), (6, 12)
_KEPT = (0.55, 0.75)  # shares of its strength between which an edge goes from weakened to kept
_MASKING = 0.3  # a step in lightness is unseen below this share of the texture's deviation, and whole from twice it


def edges_in(pixels: np.ndarray) -> list[np.ndarray]:
    """At each scale, the height in CIELAB of the step that would give each point its slope."""
    lightness, *hues = cv2.split(cv2.cvtColor(pixels * np.float32(1 / 255), cv2.COLOR_RGB2Lab))
    planes, edges = [lightness**2, lightness, *hues], []
    for scale in _SCALES:
        # Each scale is examined at the size where its blur is about two pixels.
        sigma = max(0.7, scale * max(pixels.shape[:2]))
        shrink = max(1, sigma / 2)
        size = tuple(max(1, round(side / shrink)) for side in pixels.shape[1::-1])
        squares, *small = (resized(plane, size) for plane in planes)
        light, *others = (_steps(plane, sigma / shrink) for plane in small)
        # Fine light-and-dark texture, such as a plate's dots, masks faint changes of lightness but not of hue.
        texture = cv2.GaussianBlur(squares - small[0] ** 2, (0, 0), sigma / shrink)
        light *= np.clip(light / (_MASKING * np.sqrt(np.maximum(texture, 0)) + 1e-6) - 1, 0, 1)
        edges.append(cv2.magnitude(light, cv2.magnitude(*others)))
    return edges


def _steps(plane: np.ndarray, sigma: float) -> np.ndarray:
    smooth, gain = cv2.GaussianBlur(plane, (0, 0), sigma), np.sqrt(2 * np.pi) * sigma / 8
    return cv2.magnitude(cv2.Sobel(smooth, -1, 1, 0, scale=gain), cv2.Sobel(smooth, -1, 0, 1, scale=gain))


def visible(edges: np.ndarray) -> np.ndarray:
    return _ramp(edges, *_SEEN)


def edges_lost(normal: list[np.ndarray], left: list[np.ndarray]) -> list[np.ndarray]:
    """At each scale: where an edge was visible, has lost much of its strength, and shows at no scale from there up."""
    gone, shown = [], np.zeros((1, 1), np.float32)
    for before, after in zip(reversed(normal), reversed(left), strict=True):
        kept = after / (before + 1e-6)
        # Judged at the edge's crest: its flanks fade first, and their loss is none while the crest shows.
        crest = kept * cv2.dilate(before, np.ones((5, 5), np.uint8))
        shown = np.maximum(_ramp(crest, *_STILL_SEEN), resized(shown, before.shape[::-1]) * visible(after))
        gone.append(visible(before) * (1 - shown) * (1 - _ramp(kept, *_KEPT)))
    return gone[::-1]


def _ramp(values: np.ndarray, low: float, high: float) -> np.ndarray:
    return np.clip((values - low) / (high - low), 0, 1)


def resized(array: np.ndarray, size: tuple[int, ...]) -> np.ndarray:
    return cv2.resize(array, size, interpolation=cv2.INTER_AREA if size[0] < array.shape[1] else cv2.INTER_LINEAR)
