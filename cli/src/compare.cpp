// foothill compare: a kernel's output against the expected one.
#include <memory>

#include "commands.h"
#include "compare/comparison.h"

namespace foothill::cli {

void addCompareCommand(CLI::App& app) {
  const auto request = std::make_shared<CompareRequest>();
  CLI::App* command = app.add_subcommand(
      "compare", "Compare a result with the expected one, and say how it differs");
  command->add_option("OUT", request->output, "The result: a raw file or a .npy file")->required();
  command->add_option("GOLDEN", request->golden, "The expected values, in either form")->required();
  command->add_option("--dtype", request->dtype, "Needed for two raw files: " + dtypeNames())
      ->type_name("TYPE");
  command->add_option("--shape", request->shape, "Such as 8,2048, to report rows and columns")
      ->type_name("SHAPE");
  command->add_option("--rtol", request->rtol, "The error allowed, relative to the expected value");
  command->add_option("--atol", request->atol, "The error allowed on top of that");
  command->footer(
      "Without a tolerance, the values must be equal bit for bit. The status is 0 if they "
      "agree.\n\n"
      "Example:\n  foothill compare output/z.bin output/golden.bin --dtype float16 --rtol 1e-3");
  command->callback([request] {
    const Comparison comparison = compareFiles(*request);
    printReport(comparison);
    if (!comparison.wrong.empty()) throw Failed{};
  });
}

}  // namespace foothill::cli
