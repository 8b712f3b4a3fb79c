"""A task in MultiKernelBench's form. scale.txt is an answer to it."""

import torch

rows = 16
columns = 1024


class Model(torch.nn.Module):
    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return 2 * x


def get_inputs() -> list[torch.Tensor]:
    return [torch.rand(rows, columns)]


def get_init_inputs() -> list[object]:
    return []
