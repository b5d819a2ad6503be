"""What a camera would see inside a panorama."""

import cv2
import numpy as np

from colorsense.srgb import from_linear

SIDE = 256
_FIELD_OF_VIEW, _TILT_DOWN = np.radians(84), np.radians(14)
# The exposure brings this percentile of the view to this linear level.
_BRIGHT_PERCENTILE, _BRIGHT_LEVEL = 92, 0.7


def read_panorama(hdr_file: bytes) -> np.ndarray:
    """Linear RGB."""
    pixels = cv2.imdecode(np.frombuffer(hdr_file, np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        raise ValueError("not a Radiance picture")
    return cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB)


def view(panorama: np.ndarray, yaw: float) -> np.ndarray:
    """A square uint8 sRGB picture, facing `yaw` degrees from the panorama's left edge."""
    across = np.linspace(-1, 1, SIDE) * np.tan(_FIELD_OF_VIEW / 2)
    right, below = np.meshgrid(across, across)
    down, ahead = below * np.cos(_TILT_DOWN) + np.sin(_TILT_DOWN), np.cos(_TILT_DOWN) - below * np.sin(_TILT_DOWN)
    height, width = panorama.shape[:2]
    columns = (np.degrees(np.arctan2(right, ahead)) + yaw) % 360 / 360 * width
    rows = (np.arctan2(down, np.hypot(right, ahead)) / np.pi + 0.5) * height
    places = np.dstack([columns, rows]).astype(np.float32)
    light = cv2.remap(panorama, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    exposed = light * _BRIGHT_LEVEL / np.percentile(light.mean(2), _BRIGHT_PERCENTILE)
    return (from_linear(exposed) * 255).round().astype(np.uint8)
