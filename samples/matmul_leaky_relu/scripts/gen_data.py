"""Writes the inputs, and the result that numpy gives for them."""

import numpy as np

M, N, K = 1000, 640, 250

random = np.random.default_rng(seed=1)
a = random.uniform(-1, 1, (M, K)).astype(np.float16)
b = random.uniform(-1, 1, (K, N)).astype(np.float16)
bias = random.uniform(-1, 1, N).astype(np.float32)
a.tofile("input/input_a.bin")
b.tofile("input/input_b.bin")
bias.tofile("input/input_bias.bin")

sums = a.astype(np.float64) @ b.astype(np.float64) + bias
np.where(sums < 0, 0.01 * sums, sums).astype(np.float32).tofile("output/golden.bin")
