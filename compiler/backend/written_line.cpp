#include "backend/written_line.h"

#include <clang/Basic/SourceManager.h>
#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <string_view>

namespace foothill::compiler {
namespace {

std::optional<std::string> readLine(const char* path, unsigned number) {
  std::ifstream file(path);
  std::string line;
  for (unsigned read = 0; read < number; ++read) {
    if (!std::getline(file, line)) return std::nullopt;
  }
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

/// The place in `written` whose surroundings agree longest with those of `offset` in `rewritten`.
size_t offsetIn(std::string_view written, std::string_view rewritten, size_t offset) {
  size_t best = 0;
  size_t longest = 0;
  for (size_t at = 0; at < written.size(); ++at) {
    size_t after = 0;
    while (at + after < written.size() && offset + after < rewritten.size() &&
           written[at + after] == rewritten[offset + after])
      ++after;
    size_t before = 0;
    while (before < std::min(at, offset) &&
           written[at - before - 1] == rewritten[offset - before - 1])
      ++before;
    if (before + after <= longest) continue;
    best = at;
    longest = before + after;
  }
  return best;
}

}  // namespace

std::optional<WrittenLine> writtenLineAt(clang::FullSourceLoc at) {
  at = at.getFileLoc();
  const clang::PresumedLoc place = at.getPresumedLoc();
  if (place.isInvalid()) return std::nullopt;
  const size_t offset = place.getColumn() - 1;
  std::string_view rewritten = at.getBufferData().substr(at.getFileOffset() - offset);
  rewritten = rewritten.substr(0, rewritten.find_first_of("\r\n"));
  if (rewritten.find("::foothill::") == std::string_view::npos) return std::nullopt;
  const std::optional<std::string> written = readLine(place.getFilename(), place.getLine());
  if (!written || *written == rewritten) return std::nullopt;

  const size_t column = offsetIn(*written, rewritten, offset);
  std::string indent = written->substr(0, column);
  std::ranges::replace_if(indent, [](char letter) { return letter != '\t'; }, ' ');
  return WrittenLine{static_cast<unsigned>(column + 1),
                     fmt::format("{:5} | {}\n      | {}^\n", place.getLine(), *written, indent)};
}

}  // namespace foothill::compiler
