// The subcommands, one source file each. A command fails by throwing an exception for the user.
#pragma once

#include <CLI/App.hpp>
#include <filesystem>
#include <string>
#include <vector>

namespace foothill::cli {

/// The command has said why it failed.
struct Failed {};

void addApiCommand(CLI::App& app);
void addClangdCommand(CLI::App& app);
void addCompareCommand(CLI::App& app);
void addDoctorCommand(CLI::App& app);
void addEnvCommand(CLI::App& app, const std::vector<std::string>& command);
void addExplainCommand(CLI::App& app);
void addGdbCommand(CLI::App& app, const std::vector<std::string>& arguments);
void addNewCommand(CLI::App& app);
void addOpCommand(CLI::App& app);
void addRunCommand(CLI::App& app, const std::vector<std::string>& programArguments);
void addSampleCommand(CLI::App& app);
void addSocsCommand(CLI::App& app);
void addPythonCommands(CLI::App& app);

/// Replaces this process with one of the tools in python/foothill/operators.
[[noreturn]] void runOperatorTool(const std::string& tool, std::vector<std::string> arguments);

/// Replaces this process with gdb.
[[noreturn]] void becomeDebugger(const std::vector<std::string>& arguments);

void writeClangdSettings(const std::filesystem::path& folder, const std::string& chipName);

/// The install that holds this program.
inline std::filesystem::path installPrefix() {
  return std::filesystem::canonical("/proc/self/exe").parent_path().parent_path();
}

}  // namespace foothill::cli
