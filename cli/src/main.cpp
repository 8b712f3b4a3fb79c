#include <fmt/core.h>

#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "commands.h"

int main(int argc, char** argv) {
  CLI::App app("Builds, runs and checks Ascend C kernels on a CPU.", "foothill");
  app.set_version_flag("--version", "foothill " FOOTHILL_VERSION);
  app.require_subcommand(0, 1);
  foothill::cli::addApiCommand(app);
  foothill::cli::addExplainCommand(app);
  foothill::cli::addNewCommand(app);
  foothill::cli::addOpCommand(app);
  foothill::cli::addSocsCommand(app);

  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) fmt::print("{}", app.help());
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    fmt::print(stderr, "foothill: error: {}\n", error.what());
    return 1;
  }
}
