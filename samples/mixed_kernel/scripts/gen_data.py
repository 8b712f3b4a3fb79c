"""Writes the inputs and the weights of a layer, and the exponentials of its outputs."""

import numpy as np

ROWS, INPUTS, OUTPUTS = 256, 128, 64

random = np.random.default_rng(seed=1)
x = random.uniform(-1, 1, (ROWS, INPUTS)).astype(np.float16)
w = random.uniform(-0.25, 0.25, (OUTPUTS, INPUTS)).astype(np.float16)
x.tofile("input/input_x.bin")
w.tofile("input/input_w.bin")
np.exp(x.astype(np.float64) @ w.astype(np.float64).T).astype(np.float32).tofile("output/golden.bin")
