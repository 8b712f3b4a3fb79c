"""torch.npu, which is also torch_npu.npu."""

from ..missing import explain
from . import amp as amp
from .amp import get_amp_supported_dtype as get_amp_supported_dtype
from .devices import *  # noqa: F403
from .devices import _is_in_bad_fork as _is_in_bad_fork
from .devices import _lazy_init as _lazy_init
from .memory import *  # noqa: F403
from .options import *  # noqa: F403
from .options import config as config
from .random import *  # noqa: F403
from .streams import *  # noqa: F403


def __getattr__(name: str) -> object:
    raise AttributeError(explain(f"torch.npu.{name}"))
