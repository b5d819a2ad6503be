"""Prints each model's outputs for plain red, under tflite-runtime."""

import json
import sys

import numpy as np
from tflite_runtime.interpreter import Interpreter

results = []
for file in sys.argv[1:]:
    run = Interpreter(file).get_signature_runner()
    ((name, detail),) = run.get_input_details().items()
    outputs = run(**{name: np.resize(np.float32([200, 30, 40]), detail["shape"])})
    results.append({name: output[0].tolist() for name, output in outputs.items()})
print(json.dumps(results))
