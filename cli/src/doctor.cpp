// foothill doctor. Its checks all run other programs, so they are a script.
#include "commands.h"
#include "common/process.h"

namespace foothill::cli {

void addDoctorCommand(CLI::App& app) {
  app.add_subcommand("doctor", "Check the compiler, Python and the environment, and say what to do")
      ->callback([] {
        compiler::becomeProgram({"/bin/bash", installPrefix() / "share/foothill/doctor.sh"});
      });
}

}  // namespace foothill::cli
