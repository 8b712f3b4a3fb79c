// foothill env, torch and grade: other programs in the toolkit's environment.
#include <stdexcept>

#include "commands.h"
#include "foothill/base/process.h"

namespace foothill::cli {
namespace {

constexpr const char* kScript = R"(source "$1/set_env.sh" || exit
export PYTHONPATH=$1/python/site-packages:$1/python/pytorch${PYTHONPATH:+:$PYTHONPATH}
shift
exec env -- "$@")";

// As `python3 -m`, which would also import from the current folder. That may hold candidates.
constexpr const char* kModuleRunner = R"(import sys
sys.path = [folder for folder in sys.path if folder]
import runpy
runpy.run_module(sys.argv.pop(1), run_name="__main__"))";

struct PythonCommand {
  const char* name;
  const char* summary;
  const char* module;
};

constexpr PythonCommand kPythonCommands[] = {
    {"torch", "Install the stand-in for torch_npu, or remove it", "foothill.torch_install"},
    {"grade", "Judge many generated kernels against PyTorch references", "foothill.grading"},
};

[[noreturn]] void becomeProgramInEnvironment(const base::Words& command) {
  base::Words words = {"bash", "-c", kScript, "foothill env", installPrefix()};
  base::append(words, command);
  base::becomeProgram(words);
}

}  // namespace

void addEnvCommand(CLI::App& app, const std::vector<std::string>& command) {
  CLI::App* env = app.add_subcommand("env", "Run a command in the toolkit's environment");
  env->footer(
      "The command gets the variables of set_env.sh, and Python finds foothill and the stand-in "
      "for torch_npu.\n\n"
      "Examples:\n"
      "  foothill env bash run.sh -r npu -v Ascend910B1\n"
      "  foothill env python3 test_add.py\n"
      "  foothill env FOOTHILL_STRICT=on bash");
  env->callback([command] {
    const bool isMarked = !command.empty() && command.front() == "--";
    const base::Words words(command.begin() + (isMarked ? 1 : 0), command.end());
    if (words.empty()) throw std::runtime_error("no command; see foothill env --help");
    becomeProgramInEnvironment(words);
  });
}

void addPythonCommands(CLI::App& app) {
  for (const PythonCommand& each : kPythonCommands) {
    CLI::App* command = app.add_subcommand(each.name, each.summary);
    command->prefix_command()->set_help_flag();
    command->callback([command, &each] {
      base::Words words = {"python3", "-c", kModuleRunner, each.module};
      base::append(words, command->remaining());
      becomeProgramInEnvironment(words);
    });
  }
}

}  // namespace foothill::cli
