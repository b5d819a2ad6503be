"""Anyone's `.tflite` that classifies a picture, with its labels."""

import zipfile
from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter
from scipy.special import softmax

from colorsense.colour.photos import central_colour
from colorsense.errors import ColorsenseError
from colorsense.pictures import load_picture

InputRange = tuple[float, float]

_BYTE_RANGE = 0, 255
_CHANNELS = 1, 3
_LUMA = np.array([0.299, 0.587, 0.114])  # Pillow, OpenCV and TensorFlow all make grey so.
_SUM_TOLERANCE = 0.1  # Quantised probabilities do not quite sum to 1.


class TfliteClassifier:
    """Called with RGB pixels, it gives each label's probability."""

    def __init__(self, path: Path, input_range: InputRange | None) -> None:
        try:
            self._interpreter = Interpreter(model_content=path.read_bytes(), num_threads=1)
            self._interpreter.allocate_tensors()
            packed = _packed_texts(path)
        except (ValueError, RuntimeError, zipfile.BadZipFile) as error:
            raise ColorsenseError(f"not a TFLite model that LiteRT can run ({error!s:.100})") from error
        self.labels = _labels(path, packed)
        self._input, *other_inputs = self._interpreter.get_input_details()
        self._shape = tuple(self._input["shape"][1:].tolist())
        if other_inputs or not self._takes_a_picture():
            raise ColorsenseError(f"it must take one RGB or grey picture, not an input of shape {self._shape}")
        if -1 in self._input["shape_signature"][1:]:
            raise ColorsenseError("its input has no fixed size, so the size that it was trained at is unknown")
        outputs = self._interpreter.get_output_details()
        if not (fitting := [each for each in outputs if each["shape"].prod() == len(self.labels)]):
            raise ColorsenseError(f"there are {len(self.labels)} labels, and no output of that size")
        self._output = fitting[0]

        is_our_export = b'"format_version"' in packed.get("config.json", b"")
        self._range = _BYTE_RANGE if is_our_export else input_range
        # A wrong guess would not fail. It would only make the model look bad.
        if self._range is None and np.issubdtype(self._input["dtype"], np.floating):
            raise ColorsenseError(
                "its input is floating point, so give its values for black and white: "
                "--input-range 0 1, -1 1 or 0 255 (input_range in Python)"
            )

    def _takes_a_picture(self) -> bool:
        shape = self._shape
        return shape == (3,) or len(shape) == 2 or (len(shape) == 3 and bool({shape[0], shape[2]} & {*_CHANNELS}))

    def __call__(self, pixels: np.ndarray) -> dict[str, float]:
        self._interpreter.set_tensor(self._input["index"], self._scaled(self._fitted(pixels))[None])
        self._interpreter.invoke()
        scores = self._interpreter.get_tensor(self._output["index"]).ravel().astype(float)
        step, zero = self._output["quantization"]
        scores = (scores - zero) * (step or 1)
        are_probabilities = 0 <= scores.min() <= scores.max() <= 1 and abs(scores.sum() - 1) < _SUM_TOLERANCE
        return dict(zip(self.labels, (scores if are_probabilities else softmax(scores)).tolist(), strict=True))

    def _fitted(self, pixels: np.ndarray) -> np.ndarray:
        """The whole picture, stretched to the input's shape."""
        if self._shape == (3,):
            return central_colour(pixels)
        has_channels_first = len(self._shape) == 3 and self._shape[2] not in _CHANNELS
        height, width = self._shape[1:] if has_channels_first else self._shape[:2]
        pixels = load_picture(pixels, (width, height))
        if np.prod(self._shape) == height * width:
            return (pixels @ _LUMA).reshape(self._shape)
        return pixels.transpose(2, 0, 1) if has_channels_first else pixels

    def _scaled(self, levels: np.ndarray) -> np.ndarray:
        kind, (step, zero) = self._input["dtype"], self._input["quantization"]
        if np.issubdtype(kind, np.floating):
            return np.interp(levels, _BYTE_RANGE, self._range or _BYTE_RANGE).astype(kind)
        if self._range and step:
            stored = np.interp(levels, _BYTE_RANGE, self._range) / step + zero
        else:  # By convention, a picture's levels fill a quantised input's whole range.
            stored = levels - 128.0 * (kind == np.int8)
        return stored.round().clip(np.iinfo(kind).min, np.iinfo(kind).max).astype(kind)


def _packed_texts(path: Path) -> dict[str, bytes]:
    """TFLite's metadata standard appends a model's files to it as an uncompressed zip."""
    if not zipfile.is_zipfile(path):
        return {}
    with zipfile.ZipFile(path) as archive:
        stored = [member for member in archive.infolist() if member.compress_type == zipfile.ZIP_STORED]
        return {member.filename: archive.read(member) for member in stored}


def _labels(path: Path, packed: dict[str, bytes]) -> list[str]:
    """From the model's own file, or the packed one, or else the folder's."""
    own, shared = path.with_suffix(".txt"), path.with_name("labels.txt")
    inside = sorted((name for name in packed if name.endswith(".txt")), key=lambda name: name != "probabilities.txt")
    if not (own.is_file() or inside or shared.is_file()):
        raise ColorsenseError(f"it has no labels: put them beside it in {own.name} or labels.txt, one on each line")
    content = own.read_bytes() if own.is_file() else packed[inside[0]] if inside else shared.read_bytes()
    try:
        lines = [line.strip() for line in content.decode("utf-8-sig").splitlines() if line.strip()]
    except UnicodeDecodeError as error:
        raise ColorsenseError("its labels are not UTF-8 text") from error
    # Some tools number the lines, as in "0 red".
    parts = [line.split(maxsplit=1) for line in lines]
    is_numbered = all(len(part) == 2 and part[0] == str(place) for place, part in enumerate(parts))
    labels = [part[1] for part in parts] if is_numbered else lines
    if len(set(labels)) < len(labels):
        raise ColorsenseError(f"the label {max(labels, key=labels.count)!r:.40} is there twice")
    return labels
