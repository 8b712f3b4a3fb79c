// Runs other programs.
#pragma once

#include "common/files.h"
#include "driver/options.h"

namespace foothill::compiler {

/// A program failed, and has said why.
struct ToolFailed {
  int status;
};

/// Waits for the program. Throws `ToolFailed` unless it succeeds.
void runTool(const Words& command, bool verbose);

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
