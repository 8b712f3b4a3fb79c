// foothill env and foothill torch: other programs in the toolkit's environment.
#include <stdexcept>

#include "commands.h"
#include "foothill/base/process.h"

namespace foothill::cli {
namespace {

constexpr const char* kScript = R"(source "$1/set_env.sh" || exit
export PYTHONPATH=$1/python/site-packages:$1/python/pytorch${PYTHONPATH:+:$PYTHONPATH}
shift
exec env -- "$@")";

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

void addTorchCommand(CLI::App& app) {
  CLI::App* torch = app.add_subcommand("torch", "Install the stand-in for torch_npu, or remove it");
  torch->prefix_command()->set_help_flag();
  torch->callback([torch] {
    base::Words command = {"python3", "-m", "foothill.torch_install"};
    base::append(command, torch->remaining());
    becomeProgramInEnvironment(command);
  });
}

}  // namespace foothill::cli
