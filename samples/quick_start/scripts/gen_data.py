"""Writes two normally distributed inputs, and their sum."""

import numpy as np

inputs = np.random.default_rng(seed=2).normal(size=(2, 8 * 2048)).astype(np.float16)
for name, values in zip("xy", inputs, strict=True):
    values.tofile(f"input/input_{name}.bin")
(inputs[0] + inputs[1]).tofile("output/golden.bin")
