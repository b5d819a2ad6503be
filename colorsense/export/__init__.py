"""Models for a phone or a browser. Only Core ML, another precision and the classifiers need the `train` extra."""

from colorsense.export.bundle import export_model

__all__ = ["export_model"]
