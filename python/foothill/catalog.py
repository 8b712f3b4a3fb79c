"""The chips and element types, from the file that the build writes out of catalog/."""

import json
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Series:
    """Chips that share their operator binaries, such as `ascend910b`."""

    name: str
    npu_arch: int
    operator_chip: str  # what an operator that is built for the series runs on
    source_folder: str  # holds an operator's sources that are for this architecture alone


@dataclass(frozen=True)
class ElementType:
    name: str  # numpy's, or else that of ml_dtypes
    code: str  # the graph engine's, such as DT_FLOAT16
    number: int
    category: str
    bits: int
    fraction_bits: int
    kernel_name: str
    class_name: str  # empty unless a C++ class of Foothill's stands for the type
    float_bits: list[int] = field(compare=False, repr=False)  # of each code of a narrow type


_TABLES = json.loads(Path(__file__).with_name("catalog.json").read_text())

# In the order in which an operator that is built for several prefers them.
SERIES = {row["name"]: Series(**row) for row in _TABLES["series"]}
SERIES_OF_CHIP = {row["name"]: SERIES[row["series"]] for row in _TABLES["chips"]}
CHIP_ALIASES: dict[str, str] = _TABLES["aliases"]
TYPES = [ElementType(**row) for row in _TABLES["types"]]
