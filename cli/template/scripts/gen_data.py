"""Writes the inputs and the expected result."""

import numpy as np
from numpy.typing import NDArray

LENGTH = 20000


def golden(x: NDArray[np.float16], y: NDArray[np.float16]) -> NDArray[np.float16]:
    """What the kernel should compute."""
    return x + y


random = np.random.default_rng(seed=0)
x = random.uniform(-10, 10, LENGTH).astype(np.float16)
y = random.uniform(1, 10, LENGTH).astype(np.float16)
x.tofile("input/input_x.bin")
y.tofile("input/input_y.bin")
golden(x, y).astype(np.float16).tofile("output/golden.bin")
