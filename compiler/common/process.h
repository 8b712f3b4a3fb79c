// Runs other programs.
#pragma once

#include <string>
#include <vector>

#include "common/files.h"

namespace foothill::compiler {

using Words = std::vector<std::string>;

inline void append(Words& list, const Words& words) {
  list.insert(list.end(), words.begin(), words.end());
}

/// A program failed, and has said why.
struct ToolFailed {
  int status;
};

/// Waits for the program. Throws `ToolFailed` unless it succeeds.
void runTool(const Words& command, bool verbose);

/// Replaces this process with the program. Throws if that cannot start.
[[noreturn]] void becomeProgram(const Words& command);

/// Empty if the variable is unset.
std::string variable(const char* name);

/// Empty if there is no such program. A name without a slash is looked up in PATH.
fs::path findProgram(const std::string& name);

/// A new temporary folder, removed on destruction unless `keep` is set.
class ScratchFolder {
 public:
  explicit ScratchFolder(bool keep);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  /// A path for `name` in a folder of its own, since two inputs may share a name.
  fs::path newPath(const fs::path& name);

 private:
  fs::path path_;
  bool keep_;
  int count_ = 0;
};

}  // namespace foothill::compiler
