// Writes the chip table as CMake variables, for chips.cmake.
#include <cctype>
#include <fstream>
#include <iostream>
#include <string>

#include "foothill/device/chip.h"

namespace {

using namespace foothill::device;

void writeRow(std::ostream& out, std::string_view list, std::string_view name) {
  out << "list(APPEND " << list << ' ' << name << ")\nset(_foothill_macros_";
  for (const unsigned char letter : name) out << static_cast<char>(std::tolower(letter));
  for (const std::string& macro : macrosOf(*findChip(name))) out << " [[" << macro << "]]";
  out << ")\n";
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: write_chip_table OUTPUT\n";
    return 2;
  }
  std::ofstream out(argv[1]);
  out << "# Generated from Foothill's chip table.\n"
         "set(FOOTHILL_CHIPS \"\")\nset(FOOTHILL_CHIP_ALIASES \"\")\n";
  for (const Chip& chip : allChips()) writeRow(out, "FOOTHILL_CHIPS", chip.name);
  for (const ChipAlias& alias : allChipAliases()) {
    writeRow(out, "FOOTHILL_CHIP_ALIASES", alias.name);
  }
  return out.flush() ? 0 : 1;
}
