"""The windows through which the reader looks at a number, in training and in use."""

import math
from typing import NamedTuple


class Window(NamedTuple):
    """A window's place and size, from those of the number's box. Sizes are in digit heights unless they say otherwise.

    Its centre lies `along` lengths of the number and `beyond` to the right of the number's own, and `down` below it.
    Its width is `lengths` of the number and `beside` more, but at least `narrowest`. Its height is `tall`.
    It is turned by `turn` radians, and mirrored if `flip` is -1.
    """

    along: float = 0
    beyond: float = 0
    down: float = 0
    lengths: float = 1
    beside: float = 2.2
    narrowest: float = 4.5
    tall: float = 1.5
    turn: float = 0
    flip: float = 1

    def wider(self, extra: float) -> "Window":
        return self._replace(beside=self.beside + extra, narrowest=self.narrowest + extra)

    def turned_over(self) -> "Window":
        return self._replace(turn=math.pi)


WHOLE = Window()
# A unit is too small to read in the window around a whole number, so each place where one stands has a closer look.
_AFTER = Window(along=0.5, beyond=0.8, lengths=0, beside=3.6, narrowest=0, tall=0.8)
_OVER_OR_UNDER = Window(beside=0.8, narrowest=3.6, tall=0.7)
UNIT_WINDOWS = {
    "after the top": _AFTER._replace(down=-0.2),
    "after the bottom": _AFTER._replace(down=0.25),
    "below": _OVER_OR_UNDER._replace(down=0.78),
    "above": _OVER_OR_UNDER._replace(down=-0.78),
}

# A settled box is read through each of these, in this order. The windows of a group vote.
VIEWS = {
    "as it lies": [
        WHOLE._replace(tall=1.29),
        WHOLE.wider(-0.45)._replace(tall=1.44),
        WHOLE.wider(0.65)._replace(tall=1.68),
        WHOLE.wider(2),
    ],
    "turned over": [WHOLE.turned_over()],
    "mirrored": [WHOLE._replace(flip=-1)],
    "flipped": [WHOLE.turned_over()._replace(flip=-1)],
    "units": [*UNIT_WINDOWS.values(), WHOLE.wider(1.8)._replace(beyond=0.9)],  # The last is for a unit in large type.
}
