"""Foothill's additions to gdb: values of halves and tensors, $block(), and stops at findings.

It only reads memory, and never calls into the program.
"""

import math
import re
import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

import gdb
import gdb.xmethod

from foothill.catalog import TYPES, ElementType

# In the order of `Position` in foothill/isa/position.h.
POSITIONS = (
    *("GM", "A1", "A2", "B1", "B2", "C1", "C2", "CO1", "CO2", "VECIN", "VECOUT", "VECCALC"),
    *("SPM", "TSCM", "C2PIPE2GM", "C2PIPE2LOCAL"),
)
# The element types that are classes of ours, by the class's name.
CLASSES = {
    element.class_name: element
    for element in TYPES
    if element.class_name and element.category != "complex"
}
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


def is_tensor(value_type: Any) -> bool:
    tag = value_type.strip_typedefs().tag or ""
    return bool(re.fullmatch(r"AscendC::(Local|Global)Tensor<.*>", tag))


def number_in(element: ElementType, bits: int) -> float:
    """For a real type, the layout is IEEE's."""
    if element.category == "narrow":
        return float(struct.unpack("f", struct.pack("I", element.float_bits[bits]))[0])
    sign = 1 << (element.bits - 1)
    if element.category != "real":
        return bits - 2 * (bits & sign) if element.category == "signed" else bits
    exponent, fraction = divmod(bits & ~sign, 1 << element.fraction_bits)
    bias = (1 << (element.bits - element.fraction_bits - 2)) - 1
    if exponent > 2 * bias:
        size = math.nan if fraction else math.inf
    else:
        significand = fraction + (min(exponent, 1) << element.fraction_bits)
        size = math.ldexp(significand, max(exponent, 1) - bias - element.fraction_bits)
    return -size if bits & sign else size


def stored_bits(value: Any) -> int:
    """Each of our classes has one field."""
    return int(value[value.type.strip_typedefs().fields()[0]])


def widened(value: Any) -> float:
    element = CLASSES[name_of(value.type)]
    return number_in(element, stored_bits(value) % (1 << element.bits))


def bits_of(element_type: Any) -> int:
    known = CLASSES.get(name_of(element_type))
    return known.bits if known else 8 * int(element_type.sizeof)


class NumberPrinter:
    def __init__(self, value: Any) -> None:
        self.value = value

    def to_string(self) -> str:
        return f"{widened(self.value):.5g}"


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

    def at(self, index: int) -> Any:
        if self.address is None:
            raise gdb.GdbError(self.title)
        first = gdb.Value(self.address).cast(self.type.pointer())
        if bits_of(self.type) == 4:
            nibble = stored_bits(first[index // 2]) >> (4 * (index % 2)) & 0xF
            return number_in(CLASSES[name_of(self.type)], nibble)
        if name_of(self.type) in ("signed char", "unsigned char"):
            return int(first[index])
        return first[index]


def elements_of(tensor: Any) -> Elements:
    tensor_type = tensor.type.strip_typedefs().unqualified()
    element = tensor_type.template_argument(0)
    if "TensorTrait<" in name_of(element):
        element = element.template_argument(0)
    name = name_of(element)
    if name in CLASSES:
        name = CLASSES[name].kernel_name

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
    length = int(place["dataLen"]) * 8 // bits_of(element)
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
        for index in range(self.elements.length):
            yield f"[{index}]", self.elements.at(index)


def find_printer(value: Any) -> AddressPrinter | NumberPrinter | TensorPrinter | None:
    if str(value.type) == "uint8_t *" and not value.is_optimized_out:
        return AddressPrinter(value)
    if value.type.strip_typedefs().code == gdb.TYPE_CODE_REF:
        value = value.referenced_value()
    if value.type.strip_typedefs().tag in CLASSES:
        return NumberPrinter(value)
    return TensorPrinter(value) if is_tensor(value.type) else None


class GetValue(gdb.xmethod.XMethodWorker):  # type: ignore[misc]
    """tensor.GetValue(i), which is inlined in the program, and would count as an access there.

    A half comes as a double, so that a condition can compare it.
    """

    def get_arg_types(self) -> Any:
        return gdb.lookup_type("long")

    def __call__(self, tensor: Any, index: Any) -> Any:
        elements = elements_of(tensor.dereference())
        value = elements.at(int(index))
        is_class = isinstance(value, gdb.Value) and name_of(value.type) in CLASSES
        return widened(value) if is_class else value


class TensorMethods(gdb.xmethod.XMethodMatcher):  # type: ignore[misc]
    def match(self, class_type: Any, method_name: str) -> GetValue | None:
        return GetValue() if method_name == "GetValue" and is_tensor(class_type) else None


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


class Thread(gdb.Function):  # type: ignore[misc]
    """$thread() is the SIMT thread's number in its block, with x fastest, or -1 outside one."""

    def invoke(self) -> int:
        # `ThreadPlace` in foothill/isa/threads.h.
        layout = struct.Struct("12I")
        address = int(gdb.parse_and_eval("*(unsigned long*) &foothill_running_place"))
        if not address:
            return -1
        place = layout.unpack(gdb.selected_inferior().read_memory(address, layout.size))
        (x, y, z), (width, height) = place[:3], place[6:8]
        return int(x + width * (y + height * z))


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


def frames_above_finding() -> list[Any]:
    """Empty unless FOOTHILL_BREAK has stopped the program."""
    frames = frames_from(gdb.newest_frame())
    # The search leaves `frames` just past the frame that it finds.
    found = any(frame.name() == "foothill_stop_at_finding" for frame in frames)
    return list(frames) if found else []


def show_faulty_call(event: Any) -> None:
    """Leaves the library's frames for the user's."""
    frames = [] if isinstance(event, gdb.BreakpointEvent) else frames_above_finding()
    if caller := next(filter(is_in_user_code, frames), None):
        caller.select()
        gdb.execute("frame")
    elif frames:
        gdb.write("No kernel with debug information is on this stack.\n")


def finish(frame: Any) -> Any:
    """Returns the frame that the program then stops in."""
    frame.select()
    gdb.execute("with suppress-cli-notifications -- finish", to_string=True)
    if not gdb.selected_thread():
        raise gdb.GdbError("The program has ended.")
    return gdb.newest_frame()


class LeaveFinding(gdb.Command):  # type: ignore[misc]
    """Completes the call that has stopped at a finding. `next` and `step` do this first."""

    def invoke(self, _argument: str, _from_tty: bool) -> None:
        frames = frames_above_finding() if gdb.selected_thread() else []
        caller = next(filter(is_in_user_code, frames), None)
        if caller is None:
            return
        line = caller.find_sal().line
        # gdb can finish an inlined function only while that is the newest frame.
        frame = caller.newer()
        while frame.type() == gdb.INLINE_FRAME:
            frame = frame.newer()
        frame = finish(frame)
        while frame.type() == gdb.INLINE_FRAME and not is_in_user_code(frame):
            frame = finish(frame)
        if frame.find_sal().line != line:
            gdb.execute("frame")
            # That was the step, and only an error keeps gdb from taking another.
            raise gdb.GdbError("Stepped from the finding.")


def install() -> None:
    gdb.pretty_printers.append(find_printer)
    gdb.xmethod.register_xmethod_matcher(None, TensorMethods("foothill"))
    Block("block")
    VectorCore("vector_core")
    Thread("thread")
    Data("data")
    gdb.events.stop.connect(show_faulty_call)
    LeaveFinding("foothill-leave-finding", gdb.COMMAND_RUNNING)
    for command in ("next", "step"):
        gdb.execute(f"define hook-{command}\nfoothill-leave-finding\nend")
    gdb.execute("skip -rfunction ^(AscendC|foothill)::", to_string=True)
