"""Writes a matrix of integers, and the running sums of each row."""

import numpy as np

ROWS, COLUMNS = 24, 1000

x = np.random.default_rng(seed=21).integers(-1000, 1000, size=(ROWS, COLUMNS), dtype=np.int32)
x.tofile("input/input_x.bin")
x.cumsum(axis=1, dtype=np.int32).tofile("output/golden.bin")
