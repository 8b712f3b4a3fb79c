"""Writes x and y, and y + 1.5 x worked out in float32 and rounded once."""

import numpy as np

LENGTH = 8 * 2000

x, y = np.random.default_rng(seed=0).uniform(-10, 10, (2, LENGTH)).astype(np.float16)
x.tofile("input/input_x.bin")
y.tofile("input/input_y.bin")
(y + 1.5 * x.astype(np.float32)).astype(np.float16).tofile("output/golden.bin")
