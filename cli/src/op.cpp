// foothill op: hands its arguments to the tools for operator projects.
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <stdexcept>

#include "commands.h"

namespace foothill::cli {

void runOperatorTool(const std::string& tool, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {installPrefix() / "libexec/foothill/foothill-op", tool});
  std::vector<char*> words;
  for (std::string& word : arguments) words.push_back(word.data());
  words.push_back(nullptr);
  execv(words[0], words.data());
  throw std::runtime_error(fmt::format("cannot run {}: {}", words[0], std::strerror(errno)));
}

void addOpCommand(CLI::App& app) {
  CLI::App* command = app.add_subcommand("op", "Build or run an operator folder");
  command->prefix_command()->set_help_flag();
  command->callback([command] { runOperatorTool("op", command->remaining()); });
}

}  // namespace foothill::cli
