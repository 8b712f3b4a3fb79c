"""Says why there is no torchair."""

raise ModuleNotFoundError(
    "Foothill's stand-in for torch_npu lacks torchair: it compiles no graphs; "
    "run the model eagerly",
    name="torchair",
)
