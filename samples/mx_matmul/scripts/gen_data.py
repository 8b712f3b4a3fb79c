"""Quantises two matrices to MXFP8, and writes the product that numpy gives for them."""

import numpy as np

M, N, K = 300, 520, 448
GROUP = 32

# The value of each positive code of fp8_e4m3fn_t. The last one, 0x7F, is NaN.
exponent, fraction = np.divmod(np.arange(0x7F), 8)
VALUES = np.where(exponent == 0, fraction, fraction + 8) * 2.0 ** (np.maximum(exponent, 1) - 10)


def quantise(name: str, matrix: np.ndarray) -> np.ndarray:
    """Writes the elements and their scales, and returns the numbers that they stand for."""
    groups = matrix.reshape(len(matrix), -1, GROUP)
    powers = np.ceil(np.log2(np.abs(groups).max(axis=2, keepdims=True) / VALUES[-1]))
    codes = np.searchsorted((VALUES[:-1] + VALUES[1:]) / 2, np.abs(groups) / 2**powers)
    (codes + 0x80 * (groups < 0)).astype(np.uint8).tofile(f"input/input_{name}.bin")
    (powers + 127).astype(np.uint8).tofile(f"input/input_{name}_scales.bin")
    return np.reshape(np.sign(groups) * VALUES[codes] * 2**powers, matrix.shape)


random = np.random.default_rng(seed=1)
a = quantise("a", random.normal(size=(M, K)))
b = quantise("b", random.normal(size=(N, K)))
(a @ b.T).astype(np.float32).tofile("output/golden.bin")
