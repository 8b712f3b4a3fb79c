// Writes the catalogue for the languages that cannot include it: CMake and Python.
#include <algorithm>
#include <bit>
#include <cctype>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <string>

#include "foothill/catalog/chips.h"
#include "foothill/catalog/narrow_reals.h"
#include "foothill/catalog/types.h"

namespace {

using namespace foothill::catalog;
using Json = nlohmann::ordered_json;

/// python/foothill/catalog.py reads this version.
constexpr int kJsonVersion = 1;

void writeCMakeRow(std::ostream& out, std::string_view list, std::string_view name) {
  out << "list(APPEND " << list << ' ' << name << ")\nset(_foothill_macros_";
  for (const unsigned char letter : name) out << static_cast<char>(std::tolower(letter));
  for (const std::string& macro : macrosOf(*findChip(name))) out << " [[" << macro << "]]";
  out << ")\n";
}

void writeCMake(std::ostream& out) {
  out << "# Generated from Foothill's catalogue.\n"
         "set(FOOTHILL_CHIPS \"\")\nset(FOOTHILL_CHIP_ALIASES \"\")\n";
  for (const Chip& chip : allChips()) writeCMakeRow(out, "FOOTHILL_CHIPS", chip.name);
  for (const ChipAlias& alias : allChipAliases()) {
    writeCMakeRow(out, "FOOTHILL_CHIP_ALIASES", alias.name);
  }
}

/// For a narrow type, the value of each code. They are bits, since JSON has no NaN.
std::vector<uint32_t> floatBitsOfCodes(const TypeInfo& type) {
  const auto element = static_cast<foothill::isa::ElementType>(
      std::ranges::find(kElements, type.number, &TypeInfo::number) - kElements);
  std::vector<uint32_t> values(type.category == Category::Narrow ? 1U << type.bits : 0);
  for (size_t code = 0; code < values.size(); ++code) {
    values[code] = std::bit_cast<uint32_t>(narrowValue(element, code));
  }
  return values;
}

Json typesAsJson() {
  constexpr const char* kCategories[] = {"bool",    "signed", "unsigned", "real",
                                         "complex", "opaque", "narrow"};
  Json classes = Json::object();
#define FOOTHILL_CLASS_ELEMENT(Class, Enumerator, fractionBits, code, ...) \
  classes["DT_" #code] = "foothill::isa::" #Class;
#include "foothill/catalog/types.def"

  Json types;
  for (const TypeInfo& type : kTypes) {
    types.push_back({{"name", type.name},
                     {"code", type.code},
                     {"number", type.number},
                     {"category", kCategories[static_cast<size_t>(type.category)]},
                     {"bits", type.bits},
                     {"fraction_bits", type.fractionBits},
                     {"kernel_name", type.kernelName},
                     {"class_name", classes.value(type.code, "")},
                     {"float_bits", floatBitsOfCodes(type)}});
  }
  return types;
}

void writeJson(std::ostream& out) {
  Json all = {{"version", kJsonVersion}};
  for (const Series* series : allSeries()) {
    all["series"].push_back({{"name", series->name},
                             {"npu_arch", series->family.npuArch},
                             {"operator_chip", series->operatorChip},
                             {"source_folder", sourceFolderOf(series->family)}});
  }
  for (const Chip& chip : allChips()) {
    all["chips"].push_back({{"name", chip.name}, {"series", chip.series.name}});
  }
  for (const auto& [name, chip] : allChipAliases()) all["aliases"][std::string(name)] = chip;
  all["types"] = typesAsJson();
  out << all.dump(1) << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: write_tables CMAKE_FILE JSON_FILE\n";
    return 2;
  }
  std::ofstream cmake(argv[1]);
  std::ofstream json(argv[2]);
  writeCMake(cmake);
  writeJson(json);
  return cmake.flush() && json.flush() ? 0 : 1;
}
