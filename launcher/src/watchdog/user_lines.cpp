#include "watchdog/user_lines.h"

#include <algorithm>

#include "foothill/base/interned.h"
#include "foothill/base/source_lines.h"

namespace foothill::launcher {
namespace {

bool isUsers(const base::SourceLine& line) {
  const auto isIn = [&](const char* folder) { return line.file.find(folder) != std::string::npos; };
  return !isIn("/include/foothill/") && !isIn("/include/exe_graph/") && !isIn("/include/c++/");
}

}  // namespace

UserLines::UserLines(const std::set<uintptr_t>& instructions) {
  for (const auto& [instruction, chain] : base::findSourceLines(instructions)) {
    const auto line = std::ranges::find_if(chain, isUsers);
    if (line != chain.end())
      lines_[instruction] = isa::Site(base::intern(line->file), line->number);
  }
}

std::optional<isa::Site> UserLines::innermostOf(const CallChain& calls) const {
  for (const uintptr_t instruction : calls) {
    if (const auto line = lines_.find(instruction); line != lines_.end()) return line->second;
  }
  return std::nullopt;
}

}  // namespace foothill::launcher
