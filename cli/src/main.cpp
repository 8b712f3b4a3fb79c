#include <fmt/core.h>

#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <memory>
#include <string_view>

#include "commands.h"
#include "foothill/base/process.h"

namespace {

/// Takes the words that are meant for another program off the end of the command line.
std::vector<std::string> takeForeignWords(int& argc, char** argv) {
  if (argc < 3) return {};
  const std::string_view command = argv[1];
  const std::string_view next = argv[2];
  char** const end = argv + argc;
  if ((command == "gdb" || command == "env") && next != "-h" && next != "--help") {
    argc = 2;
    return {argv + 2, end};
  }
  char** const mark = std::find(argv, end, std::string_view("--"));
  if (command != "run" || mark == end) return {};
  argc = static_cast<int>(mark - argv);
  return {mark + 1, end};
}

/// Leaves out CLI11's remarks on each option, and names the words that CLI11 does not parse.
class Help : public CLI::Formatter {
 public:
  Help() { column_width(20); }

  std::string make_option_opts(const CLI::Option* option) const override {
    const bool takesValue = option->nonpositional() && option->get_items_expected_max() != 0;
    return takesValue ? " " + option->get_type_name() : "";
  }

  std::string make_usage(const CLI::App* app, std::string name) const override {
    std::string usage = Formatter::make_usage(app, std::move(name));
    const size_t end = usage.rfind('\n');
    if (app->get_name() == "run")
      usage.insert(end, " FILE... [BISHENG_OPTION...] [-- ARGUMENT...]");
    if (app->get_name() == "gdb") usage.insert(end, " [GDB_ARGUMENT...]");
    if (app->get_name() == "env") usage.insert(end, " COMMAND [ARGUMENT...]");
    return usage;
  }
};

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> foreignWords = takeForeignWords(argc, argv);
  CLI::App app("Builds, runs and checks Ascend C kernels on a CPU.", "foothill");
  app.set_version_flag("--version", "foothill " FOOTHILL_VERSION);
  app.require_subcommand(0, 1);
  app.formatter(std::make_shared<Help>());
  foothill::cli::addNewCommand(app);
  foothill::cli::addRunCommand(app, foreignWords);
  foothill::cli::addOpCommand(app);
  foothill::cli::addEnvCommand(app, foreignWords);
  foothill::cli::addPythonCommands(app);
  foothill::cli::addSampleCommand(app);
  foothill::cli::addExplainCommand(app);
  foothill::cli::addCompareCommand(app);
  foothill::cli::addGdbCommand(app, foreignWords);
  foothill::cli::addClangdCommand(app);
  foothill::cli::addSocsCommand(app);
  foothill::cli::addApiCommand(app);
  foothill::cli::addDoctorCommand(app);
  app.footer(
      "To start:\n"
      "  foothill new k.asc && foothill run k.asc    a single file\n"
      "  foothill new my_op && bash my_op/run.sh     a project with a kernel and its test\n"
      "  foothill SUBCOMMAND --help                  options and examples\n"
      "The manual is in " +
      (foothill::cli::installPrefix() / "docs").string());

  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) fmt::print("{}", app.help());
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const foothill::cli::Failed&) {
    return 1;
  } catch (const foothill::base::ToolFailed& failure) {
    return failure.status;
  } catch (const std::exception& error) {
    fmt::print(stderr, "foothill: error: {}\n", error.what());
    return 1;
  }
}
