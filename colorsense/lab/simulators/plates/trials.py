"""The pictures that the plate reader is scored on: any picture of a plate, with something simulated in the way."""

import numpy as np

from colorsense.lab.simulators.plates.obstacles import finger, glare, sheet
from colorsense.pictures import Region


def obstructed(rng: np.random.Generator, pixels: np.ndarray, box: Region) -> dict[str, np.ndarray]:
    """The plate in that box with one side of its figure hidden in each of four ways, and with a finger on its rim."""
    left, top, right, bottom = box
    x, y = np.meshgrid(
        (2 * np.arange(pixels.shape[1]) - left - right) / (right - left),
        (2 * np.arange(len(pixels)) - top - bottom) / (bottom - top),
    )
    side = rng.choice([-1, 1])
    on_a_digit = np.array([side * rng.uniform(0.25, 0.45), rng.uniform(-0.3, 0.3)])
    past_the_middle = np.array([side * rng.uniform(0, 0.25), 0])
    obstacles = {
        "a finger on the figure": finger(rng, x, y, on_a_digit),
        "glare on the figure": glare(rng, x, y, on_a_digit),
        "paper over one side": sheet(rng, x, y, past_the_middle),
        "a finger on the rim": finger(rng, x, y, np.array([side, 0.6])),
    }
    pictures = {name: np.clip(each.over(pixels), 0, 255).astype(np.uint8) for name, each in obstacles.items()}
    return {"one side out of the frame": pixels[:, side * (x[0] - past_the_middle[0]) < 0], **pictures}
