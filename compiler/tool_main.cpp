// foothill-rewrite: all that needs Clang's libraries. The driver and the CMake functions call it.
#include <fmt/core.h>
#include <llvm/Support/CommandLine.h>

#include <exception>

#include "backend/compile.h"
#include "libclang/host_code.h"
#include "libclang/precompiled_header.h"
#include "rewriter/rewrite_file.h"
#include "rewriter/stubs.h"

namespace foothill::compiler {
namespace {

namespace cl = llvm::cl;
using Text = cl::opt<std::string>;
using Texts = cl::list<std::string>;
using Flag = cl::opt<bool>;

Words wordsOf(const Texts& texts) { return {texts.begin(), texts.end()}; }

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
  Text coreType{in, "core-type", cl::init("AIV"), cl::desc("The value of g_coreType")};
  cl::opt<Threads> threads{
      in, "threads", cl::init(Threads::None), cl::desc("What SIMT threads run"),
      cl::values(clEnumValN(Threads::InFunctions, "functions", "__simt_vf__ functions"),
                 clEnumValN(Threads::Pure, "kernels", "All device code"))};
  Flag stubs{in, "through-stubs", cl::desc("Launch through stubs, and write a manifest")};
  cl::opt<unsigned> workspace{in, "workspace", cl::desc("Its place from the last parameter")};
  Text ruleFile{in, "rule-file", cl::desc("Where to write a Make rule")};
  Text ruleTarget{in, "rule-target", cl::desc("The rule's target")};
  Flag ruleSystem{in, "rule-system", cl::desc("List system headers in the rule")};
  Flag rulePhony{in, "rule-phony", cl::desc("Add an empty rule for each header")};

  bool run() const {
    FileRequest request{
        .parse = {source, wordsOf(flags), toolkit},
        .rules = {stubs, workspace, type, coreType, threads},
        .ownMacros = wordsOf(ownMacros),
        .cubeMacros = wordsOf(cubeMacros),
        .output = output.getValue(),
        .dependencies = {ruleFile, ruleTarget, ruleSystem, rulePhony},
    };
    std::vector<std::string>& watched = request.parse.coreMacros = request.ownMacros;
    watched.insert(watched.end(), cubeMacros.begin(), cubeMacros.end());
    return rewriteFile(request);
  }
};

struct CompileCommand {
  cl::SubCommand command{"compile", "Check and compile the versions of a rewritten file"};
  cl::sub in{command};
  Texts sources{in, cl::Positional, cl::OneOrMore, cl::desc("<rewritten file>...")};
  Texts objects{in, "object", cl::desc("One for each of those, unless they are only checked")};
  Text name{in, "name", cl::Required, cl::desc("What messages call the file")};
  Text chip{in, "chip", cl::Required, cl::desc("Whose rules apply")};
  Text toolkit{in, "toolkit-headers", cl::Required, cl::desc("Foothill's include folder")};
  Texts flags{in, "flag", cl::desc("A flag for Clang")};
  Texts fallback{in, "fallback", cl::OneOrMore,
                 cl::desc("A word of the command of the user's compiler")};
  Text reason{in, "fallback-reason", cl::desc("Why that compiler must generate the code")};

  bool run() const {
    const catalog::Chip* found = catalog::findChip(chip);
    if (found == nullptr) throw std::runtime_error(catalog::unknownChipMessage(chip));
    return compile({name, wordsOf(sources), wordsOf(objects), wordsOf(flags), wordsOf(fallback),
                    reason, toolkit, found});
  }
};

struct PrecompileCommand {
  cl::SubCommand command{"precompile", "Make a precompiled header for the cache"};
  cl::sub in{command};
  Text source{in, cl::Positional, cl::Required, cl::desc("<header>")};
  Text output{in, "o", cl::Required, cl::desc("The product")};
  Text product{in, "product", cl::Required, cl::desc("'header', or the list of its 'identifiers'")};
  Flag forRewriter{in, "for-rewriter", cl::desc("Parse it as the command 'source' does")};
  Texts flags{in, "flag", cl::desc("A flag for Clang")};

  bool run() const {
    return precompile({forRewriter ? Purpose::Rewrite : Purpose::Compile, product == "identifiers",
                       wordsOf(flags), source, output.getValue()});
  }
};

struct HostCommand {
  cl::SubCommand command{"host", "Compile ordinary C++"};
  cl::sub in{command};
  Texts arguments{in, cl::Positional, cl::OneOrMore, cl::desc("-- <argument for Clang>...")};

  bool run() const { return compileHostCode(wordsOf(arguments)); }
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
  foothill::compiler::CompileCommand compile;
  foothill::compiler::PrecompileCommand precompile;
  foothill::compiler::HostCommand host;
  foothill::compiler::StubsCommand stubs;
  llvm::cl::ParseCommandLineOptions(argc, argv, "Foothill's rewriter and device compiler\n");
  try {
    if (source.command) return source.run() ? 0 : 1;
    if (compile.command) return compile.run() ? 0 : 1;
    if (precompile.command) return precompile.run() ? 0 : 1;
    if (host.command) return host.run() ? 0 : 1;
    if (!stubs.command) throw std::runtime_error("expected a command; --help lists them");
    stubs.run();
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "foothill-rewrite: error: {}\n", error.what());
    return 1;
  }
}
