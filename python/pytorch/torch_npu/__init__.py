"""Foothill's stand-in for torch_npu: the device `npu`, on Foothill's emulated memory and streams.

It is not the vendor's package, and uses no card. The manual's page is python.md.
"""


def _autoload() -> None:
    """`import torch` calls this, and may do so while the lines below run."""


import sys

import torch

from foothill import torch_build

# Build scripts look for include/ and lib/ beside this file, and those depend on the torch in use.
__file__ = str(torch_build.load_backend() / "__init__.py")
__version__ = torch.__version__.partition("+")[0]

from . import autocast, missing, npu, recurrent
from . import profiler as profiler
from . import utils as utils
from .formats import Format as Format
from .formats import empty_with_format as empty_with_format
from .formats import get_npu_format as get_npu_format
from .formats import npu_dtype_cast as npu_dtype_cast
from .formats import npu_format_cast as npu_format_cast
from .formats import npu_format_cast_ as npu_format_cast_
from .npu.memory import serve_accelerator_calls

torch.utils.rename_privateuse1_backend("npu")
torch._register_device_module("npu", npu)
torch.utils.generate_methods_for_privateuse1_backend(for_storage=True)
serve_accelerator_calls()
sys.meta_path.append(missing.MissingModules())
missing.refuse_hccl()
_LIBRARIES = autocast.register(), recurrent.register()


def __getattr__(name: str) -> object:
    raise AttributeError(missing.explain(f"torch_npu.{name}"))
