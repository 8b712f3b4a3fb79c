// Writes a kernel's tiling structs from the constructors of the host's.
#include <fmt/core.h>

#include <set>

#include "host/variants.h"
#include "register/tilingdata_base.h"

namespace foothill {
namespace {

struct Recording {
  std::vector<std::string> openBodies;
  std::set<std::string> written;
  std::string lastName;
  std::string text;
};

thread_local Recording* recording = nullptr;

}  // namespace

void beginTilingStruct() {
  if (recording != nullptr) recording->openBodies.emplace_back();
}

void noteTilingField(const char* type, const char* name, size_t count) {
  if (recording == nullptr) return;
  // All of a kernel's structs are global.
  std::string plain = type;
  if (const size_t scope = plain.rfind("::"); scope != std::string::npos) {
    plain = plain.substr(0, plain.find(' ') + 1) + plain.substr(scope + 2);
  }
  recording->openBodies.back() +=
      fmt::format("  {} {}{} = {{}};\n", plain, name, count == 0 ? "" : fmt::format("[{}]", count));
}

void endTilingStruct(const char* name) {
  if (recording == nullptr) return;
  if (recording->written.insert(name).second) {
    recording->text +=
        fmt::format("struct alignas(8) {} {{\n{}}};\n", name, recording->openBodies.back());
  }
  recording->openBodies.pop_back();
  recording->lastName = name;
}

std::string operators::tilingStructsFor(const Operator& op, uint64_t key) {
  Recording record;
  std::string chosen;
  recording = &record;
  for (const auto& [suffix, construct] : op.tilingClasses) {
    construct();
    if (suffix == std::to_string(key) || (suffix.empty() && chosen.empty())) {
      chosen = record.lastName;
    }
  }
  recording = nullptr;
  return chosen.empty() ? "" : fmt::format("{}REGISTER_TILING_DEFAULT({})\n", record.text, chosen);
}

}  // namespace foothill
