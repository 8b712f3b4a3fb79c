"""Writes a matrix of the size that shape.h gives, and the sum of each row."""

import numpy as np

matrix = np.random.default_rng(seed=3).normal(size=(4 * 13, 150)).astype(np.float32)
matrix.tofile("input/input_x.bin")
matrix.sum(axis=1, dtype=np.float64).astype(np.float32).tofile("output/golden.bin")
