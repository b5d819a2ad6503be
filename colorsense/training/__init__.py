"""Nets, the one training loop, and a recipe for each shipped model. The nets need the `train` extra."""

import os

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
# TensorFlow leaves oneDNN off on a CPU without AVX-512, where it still trains convolutions 1.6 times faster.
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")
