#include "driver/build.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "common/outputs.h"
#include "common/print_messages.h"
#include "driver/toolchain.h"

namespace foothill::compiler {
namespace {

using Kind = Input::Kind;

bool isSource(const Input& input) { return input.kind != Kind::LinkerWord; }

class Build {
 public:
  explicit Build(const Options& options)
      : options_(options), tools_(options), scratch_(options.keepTemporaries) {
    if (!options.keepTemporaries) return;
    fmt::print(stderr, "bisheng: note: intermediate files stay in {}\n", scratch_.path().string());
  }

  void run() {
    if (options_.goal == Goal::Query) return execute({tools_.hostCompiler()}, options_.flags);
    if (options_.inputs.empty()) throw std::runtime_error("no input files");
    if (options_.deviceOnly && options_.goal <= Goal::Object) return makeKernelBinary();
    if (options_.goal == Goal::Link) return link(compileAll(), outputOr("a.out"));
    if (options_.goal == Goal::Archive) return archive(compileAll(), outputOr("a.a"));

    const auto sources = std::ranges::count_if(options_.inputs, isSource);
    if (sources == 0) throw std::runtime_error("no source files to compile");
    if (sources > 1 && !options_.output.empty()) {
      throw std::runtime_error("-o cannot name the outputs of several source files");
    }
    for (const Input& input : options_.inputs) {
      if (isSource(input)) translate(input);
    }
  }

 private:
  void show(const Words& command) const {
    if (options_.verbose) fmt::print(stderr, "{}\n", fmt::join(command, " "));
  }

  void execute(Words command, const Words& more = {}) const {
    append(command, more);
    show(command);
    runTool(command);
  }

  fs::path outputOr(const fs::path& fallback) const {
    return options_.output.empty() ? fallback : fs::path(options_.output);
  }

  static fs::path nameFor(const Input& source, const char* extension) {
    return fs::path(source.text).filename().replace_extension(extension);
  }

  /// Takes one source as far as a goal that links nothing.
  void translate(const Input& source) {
    if (options_.goal == Goal::Object) return compile(source, outputOr(nameFor(source, ".o")));
    if (options_.goal == Goal::Rewrite)
      return rewrite(source, outputOr(nameFor(source, ".out.cpp")), true);

    if (options_.checkOnly && !options_.preprocessOnly && source.kind == Kind::AscendC) {
      const fs::path rewritten = rewriteToScratch(source);
      return execute(tools_.compileCommand(source.text, versionsOf(rewritten), {},
                                           originFlags(source, rewritten)));
    }

    Words command;
    if (source.kind == Kind::HostSource) {
      command = tools_.hostCommand(source.language);
    } else if (options_.preprocessOnly) {
      command = tools_.kernelPreprocessCommand();
    } else {
      command = tools_.kernelCommand();
    }
    if (source.kind == Kind::AscendC && !options_.preprocessOnly) {
      command.push_back(rewriteToScratch(source));
    } else {
      append(command, dependencyFlags(source));
      command.push_back(source.text);
    }
    if (!options_.output.empty()) append(command, {"-o", options_.output});
    execute(command);
  }

  /// Returns the linker's inputs, with an object in place of each source.
  Words compileAll() {
    Words words;
    for (const Input& input : options_.inputs) {
      words.push_back(isSource(input) ? scratch_.newPath(nameFor(input, ".o")).string()
                                      : input.text);
      if (isSource(input)) compile(input, words.back());
    }
    return words;
  }

  void compile(const Input& source, const fs::path& object) {
    if (source.kind == Kind::AscendC) {
      const fs::path rewritten = rewriteToScratch(source);
      compileRewritten(source.text, rewritten, object, originFlags(source, rewritten));
    } else if (source.kind == Kind::Rewritten) {
      compileRewritten(source.text, source.text, object, dependencyFlags(source));
    } else {
      Words command = tools_.hostCommand(source.language);
      append(command, dependencyFlags(source));
      append(command, {"-c", source.text, "-o", object});
      show(command);
      const Transcript transcript = transcriptOf(command);
      printMessages(transcript.text, tools_.headers());
      if (!transcript.succeeded) throw ToolFailed{1};
    }
  }

  /// Makes the rewritten file stand for the original: in debug information, and for an #include
  /// that only the back end reaches.
  static Words originFlags(const Input& source, const fs::path& rewritten) {
    return {"-iquote", fs::absolute(source.text).parent_path(),
            "-ffile-prefix-map=" + rewritten.parent_path().string() + "=.",
            "-ffile-prefix-map=" + rewritten.string() + "=" + source.text};
  }

  DependencyOptions dependenciesOf(const Input& source) const {
    DependencyOptions rule = options_.dependencies;
    const fs::path product = outputOr(nameFor(source, ".o"));
    if (rule.file.empty()) rule.file = fs::path(product).replace_extension(".d");
    if (rule.target.empty()) rule.target = escapeForMake(product.string());
    return rule;
  }

  Words dependencyFlags(const Input& source) const {
    const DependencyOptions& given = options_.dependencies;
    const DependencyOptions rule = given.wanted ? dependenciesOf(source) : given;
    Words flags;
    if (rule.wanted) flags.emplace_back(rule.systemHeaders ? "-MD" : "-MMD");
    if (!rule.file.empty()) append(flags, {"-MF", rule.file});
    if (!rule.target.empty()) append(flags, {"-MT", rule.target});
    if (rule.phonyHeaders) flags.emplace_back("-MP");
    return flags;
  }

  fs::path rewriteToScratch(const Input& source, bool stubs = false) {
    fs::path rewritten = scratch_.newPath("rewritten.cpp");
    rewrite(source, rewritten, stubs);
    return rewritten;
  }

  /// The back end sees only copies of the user's files, so the rewriter lists the dependencies.
  void rewrite(const Input& source, const fs::path& rewritten, bool stubs) const {
    Words command = tools_.rewriteCommand(source.text, rewritten, stubs);
    if (const DependencyOptions rule = dependenciesOf(source); rule.wanted) {
      append(command, {"--rule-file=" + rule.file, "--rule-target=" + rule.target});
      if (rule.systemHeaders) command.emplace_back("--rule-system");
      if (rule.phonyHeaders) command.emplace_back("--rule-phony");
    }
    execute(command);
  }

  static Words versionsOf(const fs::path& rewritten) {
    if (!fs::exists(cubeSourceOf(rewritten))) return {rewritten};
    return {rewritten, cubeSourceOf(rewritten)};
  }

  void compileRewritten(const std::string& shownName, const fs::path& source,
                        const fs::path& object, Words flags) {
    const Words versions = versionsOf(source);
    if (versions.size() == 1)
      return execute(tools_.compileCommand(shownName, versions, {object}, flags));

    // See foothill/cube_version.h. Both versions must hold machine code whose symbols can be made
    // local, and no section group may let the linker take one's inline function for the other's.
    append(flags, {"-frtti", "-fno-lto"});
    const fs::path cube = scratch_.newPath("cube.o");
    const fs::path vector = scratch_.newPath("vector.o");
    const fs::path joined = scratch_.newPath("joined.o");
    execute(tools_.compileCommand(shownName, versions, {vector, cube}, flags));
    execute(
        {"objcopy", "--remove-section=.group", "--keep-global-symbol=foothill_cube_kernels", cube});
    execute({"ld", "-r", cube, vector, "-o", joined});
    execute({"objcopy", "--localize-symbol=foothill_cube_kernels", joined, object});
  }

  void link(const Words& inputs, const fs::path& output) const {
    execute(tools_.linkCommand(inputs), {"-o", output});
  }

  void archive(Words inputs, const fs::path& output) const {
    std::erase_if(inputs, [](const std::string& word) { return !word.ends_with(".o"); });
    if (fs::is_regular_file(output)) fs::remove(output);
    execute({"ar", "qcs", output}, inputs);
  }

  /// What stands for device code alone: a shared object that lists its kernels.
  void makeKernelBinary() {
    const fs::path stubs = scratch_.newPath("host_stub.cpp");
    const fs::path headers = stubs.parent_path();
    Words sources;
    for (const Input& input : options_.inputs) {
      if (isSource(input)) sources.push_back(rewriteToScratch(input, true));
    }
    execute({tools_.rewriter(), "stubs", "--kernel-table", "--headers", headers, "-o", stubs},
            sources);
    sources.push_back(stubs);

    Words objects = {"-shared", "-Wl,-Bsymbolic"};
    for (const Input& input : options_.inputs) {
      if (input.text.starts_with("-Wl,")) objects.push_back(input.text);
    }
    for (const std::string& source : sources) {
      objects.push_back(scratch_.newPath("kernels.o"));
      compileRewritten(options_.inputs.front().text, source, objects.back(),
                       {"-I", headers, "-include", "aclrtlaunch_triple_chevrons_func.h"});
    }
    link(objects, outputOr(nameFor(options_.inputs.front(), ".o")));
  }

  const Options& options_;
  Toolchain tools_;
  ScratchFolder scratch_;
};

}  // namespace

void build(const Options& options) { Build(options).run(); }

}  // namespace foothill::compiler
