#include "libclang/precompiled_header.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "foothill/base/build_cache.h"

namespace foothill::compiler {
namespace {

/// These cannot change what our headers mean, so builds that differ in them share a header.
constexpr std::string_view kNeutralWithValue[] = {"-I",       "-iquote", "-include",
                                                  "-imacros", "-MF",     "-MT"};
constexpr std::string_view kNeutral[] = {
    "-W", "-w", "-g", "-M", "-ffile-prefix-map=", "-fdebug-prefix-map="};

struct SortedFlags {
  Words others;
  Words macros;  ///< each -D or -U as one word
  /// An include folder has its own settings for the C++ library, as the stand-in for torch_npu
  /// does.
  bool configuresLibrary = false;
};

SortedFlags sortFlags(const Words& flags) {
  SortedFlags sorted;
  for (size_t at = 0; at < flags.size(); ++at) {
    std::string flag = flags[at];
    const auto begins = [&](std::string_view prefix) { return flag.starts_with(prefix); };
    const bool valueFollows =
        flag == "-D" || flag == "-U" || std::ranges::count(kNeutralWithValue, flag) != 0;
    if (valueFollows && at + 1 < flags.size()) flag += flags[++at];
    std::error_code error;
    if (begins("-I") && fs::exists(fs::path(flag.substr(2)) / "bits/c++config.h", error))
      sorted.configuresLibrary = true;
    if (begins("-D") || begins("-U")) {
      sorted.macros.push_back(flag);
    } else if (std::ranges::none_of(kNeutralWithValue, begins) &&
               std::ranges::none_of(kNeutral, begins)) {
      sorted.others.push_back(flag);
    }
  }
  return sorted;
}

/// Other builds may use the product while this one does, so the entry is locked only meanwhile.
fs::path make(Purpose purpose, const char* product, const Words& flags, const std::string& source) {
  const fs::path self = fs::canonical("/proc/self/exe");
  Words command = {self, "precompile", source, fmt::format("--product={}", product)};
  if (purpose == Purpose::Rewrite) command.emplace_back("--for-rewriter");
  for (const std::string& flag : flags) command.push_back("--flag=" + flag);

  const CacheEntry entry("headers", command);
  BuildStep step{command, entry.folder() / product, {self}};
  for (const std::string& flag :
       Words{"-MD", "-MT", "product", "-MF", BuildStep::dependencyFileOf(step.product)}) {
    step.command.push_back("--flag=" + flag);
  }
  step.runUnlessCurrent();
  return step.product;
}

class IdentifierLister : public clang::PreprocessOnlyAction {
 public:
  explicit IdentifierLister(fs::path output) : output_(std::move(output)) {}

 private:
  void EndSourceFileAction() override {
    for (const auto& entry : getCompilerInstance().getPreprocessor().getIdentifierTable()) {
      text_.append(entry.getKey().str()).push_back('\n');
    }
    std::error_code error;
    llvm::raw_fd_ostream(output_.string(), error) << text_;
  }

  fs::path output_;
  std::string text_ = "\n";
};

class HeaderWriter : public clang::GeneratePCHAction {
 public:
  explicit HeaderWriter(fs::path output) : output_(std::move(output)) {}

 private:
  bool BeginInvocation(clang::CompilerInstance& compiler) override {
    compiler.getFrontendOpts().OutputFile = output_;
    compiler.getLangOpts().PCHInstantiateTemplates = 1;
    return true;
  }

  fs::path output_;
};

}  // namespace

bool PrecompiledHeader::mentions(std::string_view identifier) const {
  return identifiers.find(fmt::format("\n{}\n", identifier)) != std::string::npos;
}

std::optional<PrecompiledHeader> PrecompiledHeader::find(Purpose purpose, const Words& flags,
                                                         const std::string& toolkitHeaders) {
  const std::string source = toolkitHeaders + "/foothill/precompiled.h";
  if (!fs::exists(source)) return std::nullopt;
  const SortedFlags sorted = sortFlags(flags);
  if (sorted.configuresLibrary) return std::nullopt;
  PrecompiledHeader header;
  try {
    // A macro counts only if the headers mention it, and one that does can make them mention more.
    Words chosen;
    while (true) {
      Words wanted = sorted.others;
      std::ranges::copy_if(sorted.macros, std::back_inserter(wanted), [&](const std::string& flag) {
        return header.mentions(flag.substr(2, flag.find_first_of("=(") - 2));
      });
      if (wanted == chosen) break;
      chosen = std::move(wanted);
      header.identifiers += readFile(make(purpose, "identifiers", chosen, source));
    }
    header.file = make(purpose, "header", chosen, source);
    header.headers = BuildStep::dependenciesOf(header.file);
  } catch (const ToolFailed&) {
    return std::nullopt;
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
  return header;
}

bool precompile(const PrecompileRequest& request) {
  std::unique_ptr<clang::FrontendAction> action = std::make_unique<HeaderWriter>(request.output);
  if (request.identifiersOnly) action = std::make_unique<IdentifierLister>(request.output);
  Words flags = request.flags;
  flags.emplace_back("-fsyntax-only");
  clang::IgnoringDiagConsumer silence;
  fs::remove(request.output);
  runClang(request.purpose, flags, request.source, std::move(action), silence);
  return fs::exists(request.output);
}

}  // namespace foothill::compiler
