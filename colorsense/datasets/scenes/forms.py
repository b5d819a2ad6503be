"""Unpainted things. A form has four layers: outline, shading, gloss, and where a second colour lies."""

import cv2
import numpy as np

from colorsense.datasets.scenes.canvas import SIDE, X, Y, clouds, pattern
from colorsense.datasets.scenes.garments import Garment
from colorsense.srgb import LUMINANCE


def cloth_form(garment: Garment) -> np.ndarray | None:
    """A real garment's outline and folds, or None if it is too patterned or too dark to repaint."""
    colours, mask = garment.layers[..., :3], garment.layers[..., 3]
    inside = np.log(colours[mask > 0.9] + 0.01)
    if len(inside) < 400 or inside.mean(1).std() > 0.5 or (inside - inside.mean(1)[:, None]).std(0).max() > 0.13:
        return None
    light = colours @ LUMINANCE + 0.01
    shading = np.clip(light / np.median(light[mask > 0.9]), 0.1, 1.8)
    return np.dstack([mask, shading, np.zeros_like(colours[..., :2])])


def object_form(rng: np.random.Generator) -> np.ndarray:
    """A simulated rounded object: a vessel, a box, or a lump with holes, from matt to glossy."""
    outline = _outline(rng).astype(np.uint8)
    depth = cv2.distanceTransform(np.pad(outline, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    radius = depth.max() * rng.uniform(0.3, 1)
    height = np.sqrt(radius**2 - np.maximum(radius - depth, 0) ** 2)
    height = cv2.GaussianBlur(height + clouds(rng, int(rng.integers(4, 14))) * rng.uniform(0, 2), (0, 0), 1.2)
    normals = np.dstack([*np.gradient(-height), np.ones_like(height)])
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    lamp = np.array([rng.uniform(-1.2, 0.2), rng.uniform(-1, 1), 1])
    facing = np.maximum(normals @ (lamp / np.linalg.norm(lamp)), 0)
    shading = rng.uniform(0.08, 0.7) + facing
    highlight = facing ** rng.uniform(15, 200) * rng.uniform(0, 1.2)
    reflection = np.maximum(clouds(rng, 7) - normals[..., 0], 0) ** 2 * rng.uniform(0, 0.07)
    gloss = (highlight + reflection) * (rng.random() < 0.75)
    second = _details(rng, outline)
    return np.dstack([outline, shading / np.median(shading[outline > 0]), gloss, second]).astype(np.float32)


def polished(rng: np.random.Generator, form: np.ndarray) -> np.ndarray:
    """With the broad sheen of leather, glaze or car paint, under which black looks gray and other colours pale."""
    sheen = np.maximum(form[..., 1] - rng.uniform(0.5, 1) + clouds(rng, int(rng.integers(4, 16))) * 0.25, 0)
    return form + np.multiply.outer(sheen * rng.uniform(0.02, 0.2), (0, 0, 1, 0)).astype(np.float32)


def _outline(rng: np.random.Generator) -> np.ndarray:
    width, height = rng.permutation([0.95, rng.uniform(0.45, 0.95)])
    match rng.integers(3):
        case 0:
            profile = np.interp(Y, np.linspace(-height, height, 5), rng.uniform(0.35, 1, 5))
            handle = np.abs(np.hypot(X - width * 0.6, Y) - 0.3) < 0.07
            return (np.abs(X) < profile * width) & (np.abs(Y) < height) | handle & (rng.random() < 0.3)
        case 1:
            squareness = rng.uniform(1.6, 7)
            return np.abs(X / width) ** squareness + np.abs(Y / height) ** squareness < 1
        case _:
            field = np.hypot(X / width, Y / height) + clouds(rng, int(rng.integers(4, 8))) * 0.25
            return (field < 0.85) & (np.maximum(np.abs(X), np.abs(Y)) < 0.97)


def _details(rng: np.random.Generator, outline: np.ndarray) -> np.ndarray:
    """Openings, labels, soles, wheels: patches that cover less than two fifths of the thing."""
    patches = np.zeros((SIDE, SIDE), np.float32)
    if rng.random() < 0.2:
        return pattern(rng, rng.uniform(0.05, 0.3))
    for _ in range(rng.integers(0, 9)):
        x, y, width, height = *rng.uniform(-0.8, 0.8, 2), *rng.uniform(0.06, 0.45, 2)
        power = rng.choice([2, 6])
        more = np.maximum(patches, np.abs((X - x) / width) ** power + np.abs((Y - y) / height) ** power < 1)
        if more[outline > 0].mean() < 0.4:
            patches = more
    return patches
