"""npu-smi: describes the emulated devices in the forms that scripts parse."""

import ctypes
import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from dataclasses import dataclass

from .toolkit import prefix

LIBRARY = prefix() / "lib64/libfoothill.so"
NOTICE = "emulated by Foothill"

Fields = dict[str, object]


@dataclass(frozen=True)
class Machine:
    """Each card has one chip, which is idle."""

    chip: str  # such as Ascend910B1
    cards: int
    memory_mib: int
    version: str

    def names(self) -> Fields:
        """A chip is named by a type and a name, or by a name and a number."""
        name, _, number = self.chip.partition("_")
        if number:
            return {"Chip Name": name, "NPU Name": number}
        return {"Chip Type": "Ascend", "Chip Name": name.removeprefix("Ascend")}


def this_machine() -> Machine:
    """Asks the library, so that the answer is what a program gets with the same settings."""
    os.environ.pop("ASCEND_RT_VISIBLE_DEVICES", None)
    acl = ctypes.CDLL(str(LIBRARY))
    acl.aclrtGetSocName.restype = acl.aclGetRecentErrMsg.restype = ctypes.c_char_p
    cards, free, total = ctypes.c_uint32(), ctypes.c_size_t(), ctypes.c_size_t()
    version = ctypes.create_string_buffer(128)
    if (
        acl.aclInit(None)
        or acl.aclrtGetDeviceCount(ctypes.byref(cards))
        or acl.aclrtSetDevice(0)
        or acl.aclrtGetMemInfo(1, ctypes.byref(free), ctypes.byref(total))
        or acl.aclsysGetVersionStr(b"runtime", version)
    ):
        sys.exit(f"npu-smi: error: {os.fsdecode(acl.aclGetRecentErrMsg() or b'no device')}")
    chip = acl.aclrtGetSocName().decode()
    return Machine(chip, cards.value, total.value >> 20, version.value.decode())


def bus_id(card: int) -> str:
    return f"0000:{card + 1:02X}:00.0"


def overview(machine: Machine) -> list[str]:
    """Scripts count its lines and split them at `|`, so the notice has no line of its own."""
    widths = (27, 15, 52)

    def rule(letter: str) -> str:
        return "+" + "+".join(letter * width for width in widths) + "+"

    def row(*cells: str) -> str:
        sizes = widths if len(cells) == len(widths) else (len(rule("-")) - 2,)
        return (
            "".join(f"| {cell:<{size - 1}}" for cell, size in zip(cells, sizes, strict=True)) + "|"
        )

    def columns(first: object, second: object, third: object) -> str:
        return f"{first:<12}{second:<18}{third}"

    lines = [
        "+" + "-" * (len(rule("-")) - 2) + "+",
        row(f"npu-smi {machine.version:<24} Version: {machine.version:<18} ({NOTICE})"),
        rule("-"),
        row("NPU   Name", "Health", columns("Power(W)", "Temp(C)", "Hugepages-Usage(page)")),
        row("Chip", "Bus-Id", columns("AICore(%)", "Memory-Usage(MB)", "HBM-Usage(MB)")),
        rule("="),
    ]
    for card in range(machine.cards):
        lines += [
            row(f"{card:<6}{machine.names()['Chip Name']}", "OK", columns("0.0", 0, "0    / 0")),
            row("0", bus_id(card), columns(0, "0    / 0", f"0    / {machine.memory_mib}")),
            rule("="),
        ]
    processes = f"{'Process id':<14}| {'Process name':<25}| Process memory(MB)"
    lines += [rule("-"), row(f"{'NPU     Chip':<26}| {processes}"), rule("=")]
    for card in range(machine.cards):
        lines += [row(f"No running processes found in NPU {card}"), rule("=")]
    return lines


def listing(fields: Fields) -> list[str]:
    return [f"\t{name:<31}: {value}" for name, value in fields.items()]


def card_list(machine: Machine) -> list[str]:
    lines = listing({"Total Count": machine.cards})
    for card in range(machine.cards):
        lines += ["", *listing({"NPU ID": card, "Product Name": NOTICE, "Chip Count": 1})]
    return lines


def chip_map(machine: Machine) -> list[str]:
    name = " ".join(map(str, machine.names().values())) if "_" not in machine.chip else machine.chip
    rows: list[tuple[object, ...]] = [("NPU ID", "Chip ID", "Chip Logic ID", "Chip Name")]
    rows += [(card, 0, card, name) for card in range(machine.cards)]
    return ["\t" + "".join(f"{cell:<31}" for cell in cells).rstrip() for cells in rows]


def board(machine: Machine, card: int) -> Fields:
    versions: Fields = {"Software Version": machine.version, "Firmware Version": "NA"}
    return machine.names() | versions | {"PCIe Bus Info": bus_id(card)}


def usages(machine: Machine, _card: int) -> Fields:
    units = ("HBM", "Memory", "Aicore", "Aivector", "Aicpu")
    return {"HBM Capacity(MB)": machine.memory_mib} | {f"{unit} Usage Rate(%)": 0 for unit in units}


# What `-t` can ask about a card.
TOPICS: dict[str, Callable[[Machine, int], Fields]] = {
    "board": board,
    "common": usages,
    "usages": usages,
    "memory": lambda machine, _: {"HBM Capacity(MB)": machine.memory_mib},
    "health": lambda *_: {"Health": "OK"},
    "product": lambda *_: {"Product Type": NOTICE},
}


def main(arguments: list[str]) -> int:
    """Returns the exit status."""
    parser = ArgumentParser("npu-smi", description=f"Describe the devices that are {NOTICE}.")
    parser.add_argument("command", nargs="?", choices=["info"])
    parser.add_argument("-v", action="store_true", help="the version")
    parser.add_argument("-l", action="store_true", help="list the cards")
    parser.add_argument("-m", action="store_true", help="list the chips and their logical numbers")
    parser.add_argument("-t", choices=TOPICS, help="a topic, for the card that -i names")
    parser.add_argument("-i", type=int, metavar="CARD")
    parser.add_argument("-c", type=int, choices=[0], help="the card's chip")
    options = parser.parse_args(arguments)
    if not options.command and not options.v:
        parser.error("give the command 'info'")

    machine = this_machine()
    if options.i is not None and options.i not in range(machine.cards):
        parser.error(f"there is no card {options.i}: FOOTHILL_DEVICES is {machine.cards}")
    if options.v:
        lines = [f"npu-smi version: {machine.version} ({NOTICE})"]
    elif options.t:
        lines = []
        for card in range(machine.cards) if options.i is None else [options.i]:
            chip: Fields = {"Chip Count": 1} if options.c is None else {"Chip ID": options.c}
            about = TOPICS[options.t](machine, card)
            lines += [*listing({"NPU ID": card} | chip | about | {"Product Name": NOTICE}), ""]
    else:
        lines = (card_list if options.l else chip_map if options.m else overview)(machine)
    if options.m:
        # Scripts read each line after the heading as a chip.
        print(f"npu-smi: these devices are {NOTICE}", file=sys.stderr)
    print("\n".join(lines))
    return 0
