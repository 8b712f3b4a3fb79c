"""Writes a matrix of scores, and the softmax of each row."""

import numpy as np

ROWS, COLUMNS = 100, 600

x = np.random.default_rng(seed=9).normal(scale=3, size=(ROWS, COLUMNS)).astype(np.float32)
x.tofile("input/input_x.bin")
weights = np.exp(x.astype(np.float64) - x.max(axis=1, keepdims=True))
(weights / weights.sum(axis=1, keepdims=True)).astype(np.float32).tofile("output/golden.bin")
