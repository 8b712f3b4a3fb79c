// foothill-rewrite: the driver and the CMake functions call it.
#include <fmt/core.h>
#include <llvm/Support/CommandLine.h>

#include <exception>

#include "rewriter/rewrite_file.h"
#include "rewriter/stubs.h"

namespace foothill::compiler {
namespace {

namespace cl = llvm::cl;
using Text = cl::opt<std::string>;
using Texts = cl::list<std::string>;
using Flag = cl::opt<bool>;

struct SourceCommand {
  cl::SubCommand command{"source", "Rewrite one Ascend C file as C++"};
  cl::sub in{command};
  Text source{in, cl::Positional, cl::Required, cl::desc("<source>")};
  Text output{in, "o", cl::Required, cl::desc("The rewritten file")};
  Texts flags{in, "flag", cl::desc("A compiler flag that affects the parse")};
  Text toolkit{in, "toolkit-headers", cl::Required, cl::desc("Foothill's include folder")};
  Texts ownMacros{in, "core-macro", cl::desc("Defined for the kind of core")};
  Texts cubeMacros{in, "cube-macro", cl::desc("Defined instead, in a version for cube cores")};
  Text type{in, "kernel-type", cl::desc("The type of kernels that declare none")};
  Flag stubs{in, "through-stubs", cl::desc("Launch through stubs, and write a manifest")};
  cl::opt<unsigned> workspace{in, "workspace", cl::desc("Its place from the last parameter")};
  Text ruleFile{in, "rule-file", cl::desc("Where to write a Make rule")};
  Text ruleTarget{in, "rule-target", cl::desc("The rule's target")};
  Flag ruleSystem{in, "rule-system", cl::desc("List system headers in the rule")};
  Flag rulePhony{in, "rule-phony", cl::desc("Add an empty rule for each header")};

  bool run() const {
    FileRequest request{
        .parse = {source, {flags.begin(), flags.end()}, toolkit},
        .rules = {stubs, workspace, type},
        .ownMacros = {ownMacros.begin(), ownMacros.end()},
        .cubeMacros = {cubeMacros.begin(), cubeMacros.end()},
        .output = output.getValue(),
        .dependencies = {ruleFile, ruleTarget, ruleSystem, rulePhony},
    };
    std::vector<std::string>& watched = request.parse.coreMacros = request.ownMacros;
    watched.insert(watched.end(), cubeMacros.begin(), cubeMacros.end());
    return rewriteFile(request);
  }
};

struct StubsCommand {
  cl::SubCommand command{"stubs", "Generate the launchers of a library"};
  cl::sub in{command};
  Texts sources{in, cl::Positional, cl::desc("<rewritten file>...")};
  Text output{in, "o", cl::Required, cl::desc("The stubs' source file")};
  Text headers{in, "headers", cl::Required, cl::desc("The folder for their headers")};
  Flag table{in, "kernel-table", cl::desc("Export the kernels to aclrtBinaryLoadFromFile")};

  void run() const {
    StubRequest request{{}, headers.getValue(), output.getValue(), table};
    for (const std::string& source : sources) {
      const std::vector<KernelSignature> kernels = readManifest(manifestOf(source));
      request.kernels.insert(request.kernels.end(), kernels.begin(), kernels.end());
    }
    writeStubs(request);
  }
};

}  // namespace
}  // namespace foothill::compiler

int main(int argc, char** argv) {
  foothill::compiler::SourceCommand source;
  foothill::compiler::StubsCommand stubs;
  llvm::cl::ParseCommandLineOptions(argc, argv, "Foothill's source rewriter\n");
  try {
    if (source.command) return source.run() ? 0 : 1;
    if (!stubs.command) throw std::runtime_error("expected the command 'source' or 'stubs'");
    stubs.run();
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "foothill-rewrite: error: {}\n", error.what());
    return 1;
  }
}
