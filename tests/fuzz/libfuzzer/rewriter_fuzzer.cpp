// The rewriter and the stub generator. What follows a form feed in the input is the header user.h.
#include "input.h"
#include "rewriter/rewrite_file.h"
#include "rewriter/stubs.h"

namespace {

using namespace foothill::compiler;
using namespace foothill::fuzz;

void rewrite(const std::string& source, bool throughStubs) {
  const FileRequest request{
      .parse = {"kernel.asc", {"-std=c++17", "-nostdinc"}, "/no/toolkit", {"VECTOR", "CUBE"}},
      .rules = {throughStubs, 1},
      .ownMacros = {"VECTOR"},
      .cubeMacros = {"CUBE"},
      .output = "out/kernel.cpp",
      .dependencies = {"out/kernel.d", "kernel.o", true, true}};
  if (!rewriteFile(request)) return;

  const std::string result = readFile(request.output);
  const std::string start = "#line 1 \"kernel.asc\"\n";
  const std::string lines = result.substr(result.find(start) + start.size());
  require(std::ranges::count(lines, '\n') == std::ranges::count(source, '\n'),
          "every line stays where it was");
  if (!throughStubs) return;
  writeStubs({readManifest(manifestOf(request.output)), "out/stubs", "out/host_stub.cpp", true});
}

}  // namespace

// Clang's library is not instrumented, so it would trip over what its inline allocators mark here.
extern "C" const char* __asan_default_options() { return "allow_user_poisoning=0:detect_leaks=0"; }

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string text = confined(data, size);
  const std::string source = text.substr(0, text.find('\f'));
  writeAfresh("kernel.asc", source);
  writeAfresh("user.h", text.substr(source.size()));
  fs::remove_all("out");
  try {
    rewrite(source, size % 2 == 0);
  } catch (const std::runtime_error& error) {  // any other exception is a finding
    require(*error.what() != '\0', "an error has a message");
  }
  return 0;
}
