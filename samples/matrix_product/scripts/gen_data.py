"""Writes two matrices of halves, and their product."""

import numpy as np

M, N, K = 256, 192, 512

random = np.random.default_rng(seed=1)
a = random.uniform(-1, 1, (M, K)).astype(np.float16)
b = random.uniform(-1, 1, (K, N)).astype(np.float16)
a.tofile("input/input_a.bin")
b.tofile("input/input_b.bin")
(a.astype(np.float64) @ b.astype(np.float64)).astype(np.float32).tofile("output/golden.bin")
