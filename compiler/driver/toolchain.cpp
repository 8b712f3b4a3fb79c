#include "driver/toolchain.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "common/outputs.h"
#include "driver/host_compiler.h"
#include "foothill/base/settings.h"

namespace foothill::compiler {
namespace {

constexpr const char* kSelf = "/proc/self/exe";

/// Ahead of the user's flags.
const Words kClangDefaults = {
    // This becomes a rule of the device's language.
    "-Wno-error=c++11-narrowing",
    // Clang 15, on which the device's compiler is built, accepts these.
    "-Wno-missing-template-arg-list-after-template-kw", "-Wno-enum-constexpr-conversion",
    "-Wno-vla-cxx-extension",
    // gdb prints tensors by their types.
    "-fstandalone-debug"};

/// After them: flags that only GCC knows, and what our definitions of the qualifiers would draw.
const Words kClangOverrides = {"-Wno-unknown-warning-option",
                               "-Wno-ignored-optimization-argument",
                               "-Wno-noderef",
                               "-Wno-ignored-attributes",
                               "-Wno-gcc-compat",
                               "-Wno-macro-redefined"};

Words prefixed(const std::string& prefix, Words words) {
  for (std::string& word : words) word.insert(0, prefix);
  return words;
}

Words includeFlags(const Words& headers) {
  Words flags;
  for (const std::string& header : headers) append(flags, {"-include", header});
  return flags;
}

/// The device's compiler takes C++17 whatever the flags say, and our headers need it.
Words withoutOldStandard(Words flags) {
  std::erase_if(flags, [](const std::string& flag) {
    const auto old = [&](const char* year) { return flag.ends_with(year); };
    return (flag.starts_with("-std=") || flag.starts_with("--std=")) &&
           std::ranges::any_of(std::initializer_list{"++98", "++03", "++0x", "++11", "++14"}, old);
  });
  return flags;
}

}  // namespace

Toolchain::Toolchain(const Options& options)
    : options_(options),
      prefix_(fs::canonical(kSelf).parent_path().parent_path()),
      headers_(prefix_ / "include"),
      hostCompiler_(findCxxCompiler(options.hostCompiler)) {}

fs::path Toolchain::rewriter() const {
  fs::path path = prefix_ / "libexec/foothill/foothill-rewrite";
  if (fs::exists(path)) return path;
  throw std::runtime_error(fmt::format(
      "'{}' is missing; install Clang's development files (libclang-19-dev, libclang-cpp19-dev "
      "and llvm-19-dev), then build and install Foothill again",
      path.string()));
}

bool Toolchain::defines(const std::string& macro) const {
  return std::ranges::any_of(options_.parseFlags, [&](std::string_view flag) {
    if (flag.starts_with("-D")) flag.remove_prefix(2);
    return flag.substr(0, flag.find('=')) == macro;
  });
}

Words Toolchain::kernelMacros() const {
  std::string mode = options_.runMode;
  mode[0] = static_cast<char>(std::toupper(mode[0]));
  Words macros = catalog::macrosOf(*options_.chip);
  append(macros, {"__CCE__=1", "FOOTHILL_LAUNCH_SYNTAX=1", "FOOTHILL_RUN_MODE=" + mode,
                  fmt::format("FOOTHILL_AUTO_SYNC={:d}", options_.autoSync)});
  const catalog::Family& family = options_.chip->family;
  const uint32_t freedUb = (options_.freesVectorStack ? family.vectorStackBytes : 0) +
                           (options_.freesLibraryUb ? family.freeableLibraryBytes : 0);
  if (freedUb != 0) macros.push_back(fmt::format("FOOTHILL_FREED_UB_BYTES={}", freedUb));
  if (options_.pureSimt) macros.emplace_back("FOOTHILL_PURE_SIMT=1");
  if (options_.runMode == "cpu") macros.emplace_back("ASCENDC_CPU_DEBUG=1");
  // The project's own definition of one stands, with no warning.
  std::erase_if(macros,
                [&](const auto& macro) { return defines(macro.substr(0, macro.find('='))); });
  return prefixed("-D", macros);
}

Words Toolchain::coreMacros(CoreKind core) const {
  const catalog::Family& family = options_.chip->family;
  std::string name(family.coreName);
  for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
  if (core == CoreKind::Cube && family.splitCores) {
    return {"__DAV_" + name + "_CUBE__", "__DAV_CUBE__"};
  }
  if (family.splitCores) return {"__DAV_" + name + "_VEC__", "__DAV_VEC__"};
  return core == CoreKind::Vector ? Words{"__DAV_" + name + "_VEC__"} : Words{};
}

Words Toolchain::kernelIncludes() const {
  Words headers = {"foothill/ascendc/qualifiers.h", "foothill/kernel_launch.h"};
  append(headers, options_.forcedIncludes);
  return includeFlags(headers);
}

Words Toolchain::rewriteCommand(const std::string& source, const fs::path& output,
                                bool stubs) const {
  Words flags = {"-std=gnu++17", "-isystem", headers_, "-fsigned-char"};
  append(flags, kernelMacros());
  append(flags, withoutOldStandard(options_.parseFlags));
  append(flags, kernelIncludes());

  Words command = {rewriter(), "source", source, "-o", output, toolkitOption()};
  append(command, prefixed("--flag=", flags));
  append(command, prefixed("--core-macro=", coreMacros(options_.core)));
  if (options_.core != CoreKind::Any) {
    command.emplace_back(options_.core == CoreKind::Cube ? "--kernel-type=Cube"
                                                         : "--kernel-type=Vector");
  } else if (options_.chip->family.splitCores) {
    append(command, prefixed("--cube-macro=", coreMacros(CoreKind::Cube)));
  }
  if (!options_.chip->family.splitCores) {
    command.emplace_back("--core-type=MIX");
  } else if (options_.core == CoreKind::Cube) {
    command.emplace_back("--core-type=AIC");
  }
  if (options_.chip->family.threadCacheBytes != 0)
    command.emplace_back(options_.pureSimt ? "--threads=kernels" : "--threads=functions");
  if (stubs) command.emplace_back("--through-stubs");
  if (stubs && defines("HAVE_WORKSPACE")) {
    command.emplace_back(defines("HAVE_TILING") ? "--workspace=2" : "--workspace=1");
  }
  return command;
}

std::string Toolchain::toolkitOption() const {
  return "--toolkit-headers=" + fs::weakly_canonical(headers_).string();
}

Words Toolchain::kernelFlags(const Words& usersFlags) const {
  // Kernels reinterpret memory freely, and their results must not depend on the host's CPU.
  Words flags = {"-std=gnu++17",         "-isystem",          headers_,       "-fPIC",
                 "-fno-strict-aliasing", "-ffp-contract=off", "-fsigned-char"};
  append(flags, kernelMacros());
  append(flags, withoutOldStandard(usersFlags));
  // The device has pragmas of its own, such as unroll.
  flags.emplace_back("-Wno-unknown-pragmas");
  return flags;
}

Words Toolchain::compileCommand(const std::string& shownName, const Words& versions,
                                const Words& objects, const Words& flags) const {
  std::string option = options_.needsHostCompiler;
  if (option.empty() && options_.hostCompiler.empty() && !textSetting("FOOTHILL_CXX").empty())
    option = "FOOTHILL_CXX";

  Words clang = kClangDefaults;
  append(clang, kernelFlags(option.empty() ? options_.flags : options_.parseFlags));
  append(clang, flags);
  append(clang, kClangOverrides);
  append(clang, flagsToMatch(hostCompiler_, options_.parseFlags));

  Words fallback = kernelCommand();
  append(fallback, flags);
  if (versions.size() > 1 && !isClang(hostCompiler_)) fallback.emplace_back("-fno-gnu-unique");

  Words command = {rewriter(), "compile", "--name=" + shownName, toolkitOption(),
                   fmt::format("--chip={}", options_.chip->name)};
  if (!option.empty()) command.push_back(fmt::format("--fallback-reason={} asks for that", option));
  append(command, prefixed("--object=", objects));
  append(command, prefixed("--flag=", clang));
  append(command, prefixed("--fallback=", fallback));
  append(command, versions);
  return command;
}

Words Toolchain::kernelCommand() const {
  Words command = {hostCompiler_};
  // Otherwise GCC gives a line that only calls inlined functions no place for a breakpoint.
  if (!isClang(hostCompiler_)) command.emplace_back("-gstatement-frontiers");
  append(command, kernelFlags(options_.flags));
  append(command, {"-x", "c++"});
  return command;
}

Words Toolchain::kernelPreprocessCommand() const {
  Words command = kernelCommand();
  append(command, prefixed("-D", coreMacros(options_.core)));
  append(command, kernelIncludes());
  return command;
}

Words Toolchain::hostCommand(const std::string& language) const {
  Words command = {hostCompiler_};
  if (options_.hostCodeByClang && options_.goal == Goal::Object) {
    command = {rewriter(), "host", "--"};
    append(command, flagsToMatch(hostCompiler_, options_.parseFlags));
  }
  append(command, {"-isystem", headers_});
  if (language == "c++") command.emplace_back("-std=gnu++17");
  append(command, options_.flags);
  append(command, includeFlags(options_.forcedIncludes));
  append(command, {"-x", language});
  return command;
}

Words Toolchain::linkCommand(const Words& inputs) const {
  const fs::path libraries = prefix_ / "lib64";
  Words command = {hostCompiler_};
  append(command, options_.flags);
  append(command, inputs);
  if (options_.runMode == "sim" || std::ranges::count(inputs, "-lruntime_camodel") != 0) {
    command.push_back(libraries / "foothill/simulation.o");
  }
  append(command, {"-L", libraries, "-lfoothill", "-Xlinker", "-rpath", "-Xlinker", libraries});
  command.emplace_back("-pthread");
  if (isClang(hostCompiler_)) command.emplace_back("-Qunused-arguments");
  return command;
}

}  // namespace foothill::compiler
