// The subcommands, one source file each. A command fails by throwing an exception for the user.
#pragma once

#include <CLI/App.hpp>
#include <filesystem>
#include <string>
#include <vector>

namespace foothill::cli {

void addApiCommand(CLI::App& app);
void addExplainCommand(CLI::App& app);
void addNewCommand(CLI::App& app);
void addOpCommand(CLI::App& app);
void addSocsCommand(CLI::App& app);

/// Replaces this process with one of the tools in operators/tools.
[[noreturn]] void runOperatorTool(const std::string& tool, std::vector<std::string> arguments);

/// The install that holds this program.
inline std::filesystem::path installPrefix() {
  return std::filesystem::canonical("/proc/self/exe").parent_path().parent_path();
}

}  // namespace foothill::cli
