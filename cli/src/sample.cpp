// foothill sample: hands its arguments to the install's run.sh.
#include "commands.h"
#include "foothill/base/process.h"

namespace foothill::cli {

void addSampleCommand(CLI::App& app) {
  CLI::App* command = app.add_subcommand("sample", "Build, run and verify one of the samples");
  command->prefix_command()->set_help_flag();
  command->callback([command] {
    base::Words words = {"/bin/bash", installPrefix() / "share/foothill/run.sh"};
    base::append(words, command->remaining());
    base::becomeProgram(words);
  });
}

}  // namespace foothill::cli
