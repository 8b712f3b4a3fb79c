"""Foothill's additions to gdb: values of halves and tensors, $block(), and stops at findings.

It only reads memory, and never calls into the program.
"""

import re
import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

import gdb

# In the order of `Position` in foothill/isa/memory.h.
POSITIONS = (
    *("GM", "A1", "A2", "B1", "B2", "C1", "C2", "CO1", "CO2", "VECIN", "VECOUT", "VECCALC"),
    *("SPM", "TSCM", "C2PIPE2GM", "C2PIPE2LOCAL"),
)
HALF, BFLOAT16 = "foothill::isa::Float16<10>", "foothill::isa::Float16<7>"
INT4 = "foothill::isa::Int4"
TYPE_NAMES = {HALF: "half", BFLOAT16: "bfloat16_t", INT4: "int4b_t"}
# How much is shown of a GlobalTensor that was given no size.
UNSIZED_ELEMENTS = 8


class Core(NamedTuple):
    """`DebuggerView` in device/src/core/debugger.cpp."""

    memory: int
    block: int
    vector_core: int
    offsets: list[int]


def current_core() -> Core | None:
    layout = struct.Struct(f"Pii{len(POSITIONS)}i")
    address = int(gdb.parse_and_eval("(unsigned long) &foothill_debugger_view"))
    data = gdb.selected_inferior().read_memory(address, layout.size)
    memory, block, vector_core, *offsets = layout.unpack(data)
    return Core(memory, block, vector_core, offsets) if memory else None


def name_of(value_type: Any) -> str:
    return str(value_type.strip_typedefs().unqualified())


class Float16Printer:
    def __init__(self, value: Any) -> None:
        self.value = value

    def to_string(self) -> str:
        bits = int(self.value["val"])
        if name_of(self.value.type) == HALF:
            (number,) = struct.unpack("e", struct.pack("H", bits))
        else:
            (number,) = struct.unpack("f", struct.pack("I", bits << 16))
        return f"{number:.5g}"


class AddressPrinter:
    """gdb would show what a GM_ADDR points to as a string."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def to_string(self) -> str:
        return f"{int(self.value):#x}"


class Elements(NamedTuple):
    """What a tensor views. `address` is None if it has no memory."""

    title: str
    type: Any
    address: int | None
    length: int


def elements_of(tensor: Any) -> Elements:
    tensor_type = tensor.type.strip_typedefs().unqualified()
    element = tensor_type.template_argument(0)
    if "TensorTrait<" in name_of(element):
        element = element.template_argument(0)
    name = TYPE_NAMES.get(name_of(element), name_of(element))

    if "GlobalTensor<" in name_of(tensor_type):
        title = f"GlobalTensor<{name}>"
        address, length = int(tensor["address_"]), int(tensor["bufferSize_"])
        if not address:
            return Elements(f"{title} with no memory", element, None, 0)
        title += f" of {length or 'unknown length'} at {address:#x}"
        return Elements(title, element, address, length or UNSIZED_ELEMENTS)

    title = f"LocalTensor<{name}>"
    core, place = current_core(), tensor["address_"]
    position, offset = int(place["logicPos"]), int(place["bufferAddr"])
    if core is None or position >= len(POSITIONS) or core.offsets[position] < 0:
        return Elements(f"{title} with no memory", element, None, 0)
    length = int(place["dataLen"]) * (2 if name_of(element) == INT4 else 1) // element.sizeof
    title += f" of {length} at {POSITIONS[position]}+{offset:#x}"
    return Elements(title, element, core.memory + core.offsets[position] + offset, length)


class TensorPrinter:
    def __init__(self, value: Any) -> None:
        self.elements = elements_of(value)

    def to_string(self) -> str:
        return self.elements.title

    def display_hint(self) -> str:
        return "array"

    def children(self) -> Iterator[tuple[str, Any]]:
        _, element, address, length = self.elements
        first = gdb.Value(address or 0).cast(element.pointer())
        for index in range(length):
            if name_of(element) == INT4:
                nibble = int(first[index // 2]["storage"]) >> (4 * (index % 2)) & 0xF
                yield f"[{index}]", (nibble ^ 8) - 8
            elif name_of(element) in ("signed char", "unsigned char"):
                yield f"[{index}]", int(first[index])
            else:
                yield f"[{index}]", first[index]


def find_printer(value: Any) -> AddressPrinter | Float16Printer | TensorPrinter | None:
    if str(value.type) == "uint8_t *" and not value.is_optimized_out:
        return AddressPrinter(value)
    if value.type.strip_typedefs().code == gdb.TYPE_CODE_REF:
        value = value.referenced_value()
    tag = value.type.strip_typedefs().tag or ""
    if tag in (HALF, BFLOAT16):
        return Float16Printer(value)
    if re.fullmatch(r"AscendC::(Local|Global)Tensor<.*>", tag):
        return TensorPrinter(value)
    return None


class Block(gdb.Function):  # type: ignore[misc]
    """$block() is the block that this thread runs, as findings count it, or -1 on the host."""

    def invoke(self) -> int:
        core = current_core()
        return core.block if core else -1


class VectorCore(gdb.Function):  # type: ignore[misc]
    """$vector_core() is 0 or 1 within the block, or -1 on a cube core and on the host."""

    def invoke(self) -> int:
        core = current_core()
        return core.vector_core if core else -1


class Data(gdb.Function):  # type: ignore[misc]
    """$data(tensor) points to the tensor's first element: print $data(x)[100]@8"""

    def invoke(self, tensor: Any) -> Any:
        printer = find_printer(tensor)
        if not isinstance(printer, TensorPrinter) or printer.elements.address is None:
            raise gdb.GdbError("$data takes a LocalTensor or a GlobalTensor that has memory")
        return gdb.Value(printer.elements.address).cast(printer.elements.type.pointer())


def frames_from(frame: Any) -> Iterator[Any]:
    while frame is not None:
        yield frame
        frame = frame.older()


def is_in_user_code(frame: Any) -> bool:
    source = frame.find_sal().symtab
    if source is None or "/include/foothill/" in source.filename:
        return False
    return not re.search(r"/lib(foothill|c|stdc\+\+)\.so", gdb.solib_name(frame.pc()) or "")


def show_faulty_call(event: Any) -> None:
    """After a stop by FOOTHILL_BREAK, leaves the library's frames for the user's."""
    if isinstance(event, gdb.BreakpointEvent):
        return
    frames = frames_from(gdb.newest_frame())
    # The first search leaves `frames` just past the frame that it finds.
    if not any(frame.name() == "foothill_stop_at_finding" for frame in frames):
        return
    caller = next(filter(is_in_user_code, frames), None)
    if caller is None:
        gdb.write("No kernel with debug information is on this stack.\n")
    else:
        caller.select()
        gdb.execute("frame")


def install() -> None:
    gdb.pretty_printers.append(find_printer)
    Block("block")
    VectorCore("vector_core")
    Data("data")
    gdb.events.stop.connect(show_faulty_call)
    gdb.execute("skip -rfunction ^(AscendC|foothill)::", to_string=True)


# gdb reads this file again each time that it loads the library.
if not hasattr(gdb, "has_foothill"):
    gdb.has_foothill = True
    install()
