"""Prints MediaPipe's best name for each pair of model and picture."""

import json
import sys

import mediapipe
from mediapipe.tasks.python import BaseOptions, vision

names = []
for model, picture in zip(sys.argv[1::2], sys.argv[2::2], strict=True):
    options = vision.ImageClassifierOptions(base_options=BaseOptions(model_asset_path=model))
    with vision.ImageClassifier.create_from_options(options) as classifier:
        result = classifier.classify(mediapipe.Image.create_from_file(picture))
    names.append(result.classifications[0].categories[0].category_name)
print(json.dumps(names))
