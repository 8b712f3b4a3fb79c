"""Writes the inputs, and the result that numpy gives for them."""

import numpy as np

x, y = np.random.default_rng(seed=1).uniform(-100, 100, (2, 8, 2048)).astype(np.float16)
x.tofile("input/input_x.bin")
y.tofile("input/input_y.bin")
(x + y).tofile("output/golden.bin")
