#include "rewriter/rewrite_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>

#include "common/print_messages.h"
#include "foothill/base/source_text.h"
#include "rewriter/manifest.h"
#include "rewriter/tokens.h"

namespace foothill::compiler {
namespace {

using Macros = std::vector<std::string>;

/// The source as one kind of core sees it.
struct Version {
  Macros macros;
  Unit unit;
  Rewrite rewrite;
};

Version translate(const FileRequest& request, const Macros& macros, const std::string& coreType) {
  RuleOptions rules = request.rules;
  rules.coreType = coreType;
  ParseRequest parsing = request.parse;
  for (const std::string& macro : macros) parsing.flags.push_back("-D" + macro);
  Version version{macros, parse(parsing)};
  version.rewrite.problems = version.unit.problems;
  if (version.unit.cutShort) return version;
  rewriteOperator(version.unit, version.rewrite);
  rewriteDialect(version.unit, rules, version.rewrite);
  rewriteKernels(version.unit, rules, version.rewrite);
  rewriteLaunches(version.unit, rules, version.rewrite);
  rewriteDeviceCode(version.unit, rules, version.rewrite);
  rewriteDeviceFunctions(version.unit, rules, version.rewrite);
  return version;
}

/// Returns whether there were any.
bool reportProblems(const Version& version, const FileRequest& request) {
  constexpr size_t kMostParseErrors = 10;
  if (version.rewrite.lostLaunch) {
    const std::vector<std::string>& errors = version.unit.parseErrors;
    std::string text;
    for (size_t i = 0; i < std::min(errors.size(), kMostParseErrors); ++i) text += errors[i] + "\n";
    printMessages(text, request.parse.toolkitHeaders);
  }
  for (const auto& [at, message] : version.rewrite.problems) {
    const Place place = placeOf(version.unit, at);
    fmt::print(stderr, "{}:{}:{}: error: {}\n", place.path, place.line, place.column, message);
  }
  return !version.rewrite.problems.empty();
}

std::string lineDirective(const SourceFile& file) {
  return fmt::format("#line 1 {}\n", stringLiteral(file.path));
}

/// The copies of the user's headers lie beside the output, so any of them can include any other.
std::vector<std::string> copyNames(const Unit& unit, const fs::path& output) {
  std::vector<std::string> names = {output.filename()};
  for (size_t file = 1; file < unit.files.size(); ++file) {
    std::string name = fs::path(unit.files[file].path).filename();
    std::erase_if(name,
                  [](unsigned char c) { return std::isalnum(c) == 0 && c != '.' && c != '_'; });
    names.push_back(fmt::format("{}.{}.{}", output.stem().string(), file, name));
  }
  return names;
}

void writeVersion(const Version& version, const fs::path& output) {
  const auto& [macros, unit, rewrite] = version;
  const std::vector<std::string> names = copyNames(unit, output);
  const std::vector<std::string> texts = rewrite.edits.apply(unit, names);
  for (size_t file = 1; file < texts.size(); ++file) {
    updateFile(output.parent_path() / names[file], lineDirective(unit.files[file]) + texts[file]);
  }

  std::string text(rewrite.needsRealSpaces ? kNeedsRealSpaces : "");
  text += "// Rewritten by Foothill. Changes will be lost.\n";
  for (const std::string& macro : macros) text += fmt::format("#define {} 1\n", macro);
  for (const auto& [name, file] : unit.forcedIncludes) {
    text += fmt::format("#include \"{}\"\n", file ? names[*file] : name);
  }
  if (rewrite.usesStubs) text += "#include \"aclrtlaunch_triple_chevrons_func.h\"\n";
  text += lineDirective(unit.files.front()) + texts.front();
  writeFile(output, text);
}

void writeDependencies(const DependencyRule& rule, const std::vector<Version>& versions) {
  std::set<std::string> headers;
  for (const Version& version : versions) {
    for (const auto& [path, system] : version.unit.dependencies) {
      if (system && !rule.systemHeaders) continue;
      // Build tools drop ".." without a look at symbolic links.
      const bool climbs = path.find("/../") != std::string::npos;
      headers.insert(escapeForMake(climbs ? fs::weakly_canonical(path).string() : path));
    }
  }
  const std::string source = escapeForMake(versions.front().unit.files.front().path);
  headers.erase(source);
  std::string text = rule.target + ": " + source;
  for (const std::string& header : headers) text += " \\\n  " + header;
  text += "\n";
  if (rule.phonyHeaders) {
    for (const std::string& header : headers) text += header + ":\n";
  }
  writeFile(rule.file, text);
}

}  // namespace

bool rewriteFile(const FileRequest& request) {
  std::vector<Version> versions;
  versions.push_back(translate(request, request.ownMacros, request.rules.coreType));
  if (reportProblems(versions.front(), request)) return false;

  const fs::path cubeSource = cubeSourceOf(request.output);
  if (!request.cubeMacros.empty() &&
      (versions.front().unit.testsCoreKind || versions.front().rewrite.testsCoreKind) &&
      versions.front().rewrite.mayUseCube) {
    versions.push_back(translate(request, request.cubeMacros, "AIC"));
    if (reportProblems(versions.back(), request)) return false;
    versions.front().macros.emplace_back("FOOTHILL_HAS_CUBE_VERSION");
    versions.back().macros.emplace_back("FOOTHILL_IS_CUBE_VERSION");
    writeVersion(versions.back(), cubeSource);
  } else {
    fs::remove(cubeSource);
  }
  if (request.rules.stubs) writeFile(manifestOf(request.output), manifestText(versions[0].unit));
  if (!request.dependencies.file.empty()) writeDependencies(request.dependencies, versions);
  writeVersion(versions.front(), request.output);
  return true;
}

}  // namespace foothill::compiler
