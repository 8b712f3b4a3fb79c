#include "foothill/base/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <sstream>
#include <system_error>

#include "foothill/base/settings.h"

namespace foothill::base {
namespace {

std::vector<char*> pointersTo(const Words& command) {
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  return words;
}

[[noreturn]] void failToRun(int error, const Words& command) {
  throw std::system_error(error, std::generic_category(), "cannot run '" + command[0] + "'");
}

/// Returns the exit status.
int runWithOutput(const Words& command, int output, int errors) {
  const std::vector<char*> words = pointersTo(command);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (output != STDOUT_FILENO) posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  if (errors != STDERR_FILENO) posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  const Words environment = environmentWithOverrides();
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(),
                                 pointersTo(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) failToRun(error, command);

  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot wait for '" + command[0] + "' (is SIGCHLD ignored?)");
  }
  if (WIFSIGNALED(status)) {
    throw std::runtime_error(fmt::format("'{}' died: {}", command[0], strsignal(WTERMSIG(status))));
  }
  return WEXITSTATUS(status);
}

/// The exit status, and the output.
std::pair<int, std::string> capture(const Words& command, bool withErrors) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(
      fdopen(memfd_create("output", MFD_CLOEXEC), "r"));
  if (file == nullptr) failToRun(errno, command);
  const int output = fileno(file.get());
  const int status = runWithOutput(command, output, withErrors ? output : STDERR_FILENO);
  return {status, readFile(fmt::format("/proc/self/fd/{}", output))};
}

}  // namespace

void runTool(const Words& command) {
  const int status = runWithOutput(command, STDOUT_FILENO, STDERR_FILENO);
  if (status != 0) throw ToolFailed{status};
}

std::string outputOf(const Words& command) {
  auto [status, text] = capture(command, false);
  if (status != 0) throw ToolFailed{status};
  return std::move(text);
}

Transcript transcriptOf(const Words& command) {
  auto [status, text] = capture(command, true);
  return {std::move(text), status == 0};
}

void becomeProgram(const Words& command) {
  execvp(command[0].c_str(), pointersTo(command).data());
  failToRun(errno, command);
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

fs::path findCxxCompiler(std::string chosen) {
  if (chosen.empty()) chosen = textSetting("FOOTHILL_CXX");
  if (!chosen.empty() && findProgram(chosen).empty()) {
    throw std::runtime_error(fmt::format("the C++ compiler '{}' was not found", chosen));
  }
  // Projects set CXX, and with it CMake's compiler, to the driver itself.
  const auto isDriver = [](const fs::path& path) {
    const fs::path name = fs::canonical(path).filename();
    return name == "bisheng" || name == "ccec";
  };
  const std::string fromVariable(textSetting("CXX"));
  for (const std::string& name : Words{chosen, fromVariable, "c++", "g++", "clang++"}) {
    fs::path path = findProgram(name);
    if (!path.empty() && !isDriver(path)) return path;
  }
  throw std::runtime_error("no C++ compiler was found; install g++, or set CXX");
}

}  // namespace foothill::base
