#include "common/process.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <system_error>

namespace foothill::compiler {
namespace {

std::vector<char*> pointersTo(const Words& command) {
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  return words;
}

}  // namespace

void runTool(const Words& command, bool verbose) {
  if (verbose) fmt::print(stderr, "{}\n", fmt::join(command, " "));
  const std::vector<char*> words = pointersTo(command);
  pid_t child = 0;
  if (const int error = posix_spawnp(&child, words[0], nullptr, nullptr, words.data(), environ)) {
    throw std::system_error(error, std::generic_category(), "cannot run '" + command[0] + "'");
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw std::system_error(errno, std::generic_category(), command[0]);
  }
  if (WIFSIGNALED(status)) {
    throw std::runtime_error(fmt::format("'{}' died: {}", command[0], strsignal(WTERMSIG(status))));
  }
  if (WEXITSTATUS(status) != 0) throw ToolFailed{WEXITSTATUS(status)};
}

void becomeProgram(const Words& command) {
  execvp(command[0].c_str(), pointersTo(command).data());
  throw std::system_error(errno, std::generic_category(), "cannot run '" + command[0] + "'");
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

fs::path findProgram(const std::string& name) {
  const auto runnable = [](const fs::path& path) {
    return access(path.c_str(), X_OK) == 0 && !fs::is_directory(path);
  };
  if (name.find('/') != std::string::npos) return runnable(name) ? name : "";
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (runnable(fs::path(folder) / name)) return fs::path(folder) / name;
  }
  return {};
}

ScratchFolder::ScratchFolder(bool keep) : keep_(keep) {
  std::string name = fs::temp_directory_path() / "bisheng-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot make '" + name + "'");
  }
  path_ = name;
  if (keep) fmt::print(stderr, "bisheng: note: intermediate files stay in {}\n", name);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  if (!keep_) fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::newPath(const fs::path& name) {
  const fs::path folder = path_ / std::to_string(++count_);
  fs::create_directory(folder);
  return folder / name;
}

}  // namespace foothill::compiler
