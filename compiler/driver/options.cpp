#include "driver/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <span>
#include <stdexcept>
#include <string_view>

#include "common/outputs.h"
#include "driver/host_compiler.h"
#include "foothill/base/source_text.h"

namespace foothill::compiler {
namespace {

using Kind = Input::Kind;
using Value = const std::string&;

/// How an option is spelled.
enum class Form : uint8_t {
  Alone,   ///< exactly the name
  Prefix,  ///< the name, and the rest of the word as its value
  Valued,  ///< as `Prefix`, or with the value in the next word
};

struct State {
  Options options;
  Words words;           ///< the option being read, as the user spelled it
  std::string language;  ///< the latest -x
  const catalog::Chip* namedChip = nullptr;
  const catalog::Chip* archChip = nullptr;
};

struct Rule {
  std::vector<std::string_view> names;
  Form form;
  void (*apply)(State&, Value);
};

void drop(State&, Value) {}

void toBackEnd(State& state, Value) { append(state.options.flags, state.words); }

void toParseAndBackEnd(State& state, Value) {
  append(state.options.flags, state.words);
  append(state.options.parseFlags, state.words);
}

void toLinker(State& state, Value) {
  for (const std::string& word : state.words) {
    state.options.inputs.push_back({Kind::LinkerWord, word});
  }
}

/// Of two goals, the one that stops earlier wins.
template <Goal goal>
void aimAt(State& state, Value) {
  state.options.goal = std::max(state.options.goal, goal);
  if (goal == Goal::Text || goal == Goal::Query) append(state.options.flags, state.words);
}

const catalog::Chip* chipNamed(Value name) {
  const catalog::Chip* chip = catalog::findChip(name);
  if (chip == nullptr) throw std::runtime_error(catalog::unknownChipMessage(name));
  return chip;
}

/// Takes dav-2201, or dav-c220 with or without -vec or -cube.
void setArchitecture(State& state, Value value) {
  std::string known;
  for (const catalog::Family& family : catalog::kFamilies) {
    const std::string number = fmt::format("dav-{}", family.npuArch);
    const std::string core = fmt::format("dav-{}", family.coreName);
    known += fmt::format(" {} {}", number, core);
    if (value != number && value != core && value != core + "-vec" && value != core + "-cube") {
      continue;
    }
    state.archChip = chipNamed(number);
    if (value.ends_with("-vec")) state.options.core = CoreKind::Vector;
    if (value.ends_with("-cube")) state.options.core = CoreKind::Cube;
    return;
  }
  throw std::runtime_error(
      fmt::format("unknown architecture '{}'; the valid ones are{}", value, known));
}

void setCoreType(State& state, Value value) {
  if (value == "VecCore" || value == "VectorCore") {
    state.options.core = CoreKind::Vector;
  } else if (value == "CubeCore") {
    state.options.core = CoreKind::Cube;
  } else if (value != "AiCore" && value != "AICore") {
    throw std::runtime_error(
        fmt::format("unknown core type '{}'; the valid ones are AiCore VecCore CubeCore", value));
  }
}

void setRunMode(State& state, Value value) {
  if (value != "cpu" && value != "sim" && value != "npu") {
    throw std::runtime_error(
        fmt::format("unknown run mode '{}'; the valid ones are cpu sim npu", value));
  }
  state.options.runMode = value;
}

std::string lowerCase(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
  return text;
}

/// Takes what CMake takes for true and false, since scripts pass their variables on.
void setAutoSync(State& state, Value value) {
  const auto isAmong = [word = lowerCase(value)](std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
  };
  state.options.autoSync = isAmong({"on", "true", "yes", "y", "1"});
  if (!state.options.autoSync && !isAmong({"off", "false", "no", "n", "0"})) {
    throw std::runtime_error(
        fmt::format("unknown value '{}' of --cce-auto-sync; the valid ones are on off", value));
  }
}

/// How many characters must be added, removed or replaced to make one text of the other.
size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

std::span<const Rule> rules();

/// The device's compiler has too many --cce- options to list. One that nearly spells an option that
/// matters here is a mistake, and to drop it would change the build in silence.
void dropUnlessMisspelt(State& state, Value) {
  constexpr size_t kMostTypos = 2;
  const auto withoutValue = [](std::string_view word) { return word.substr(0, word.find('=')); };
  const std::string given(withoutValue(state.words.front()));
  for (const Rule& rule : rules()) {
    for (const std::string_view spelling : rule.names) {
      const std::string_view name = withoutValue(spelling);
      if (!name.starts_with("--cce-") || rule.apply == dropUnlessMisspelt || name == given)
        continue;
      if (editDistance(lowerCase(given), name) > kMostTypos) continue;
      throw std::runtime_error(fmt::format("unknown option '{}'; did you mean '{}'?", given, name));
    }
  }
}

void addRuleTarget(State& state, Value escaped) {
  std::string& target = state.options.dependencies.target;
  target += (target.empty() ? "" : " ") + escaped;
}

void askForDependencies(State& state, Value) {
  state.options.dependencies.wanted = true;
  state.options.dependencies.systemHeaders = state.words.front() == "-MD";
}

void preprocessOnly(State& state, Value value) {
  state.options.preprocessOnly = true;
  aimAt<Goal::Text>(state, value);
}

void checkOnly(State& state, Value value) {
  state.options.checkOnly = true;
  aimAt<Goal::Text>(state, value);
}

constexpr const char* kCompilerOption = "--foothill-cxx";

void chooseCompiler(State& state, Value path) {
  state.options.hostCompiler = path;
  state.options.needsHostCompiler = kCompilerOption;
}

void toHostCompiler(State& state, Value value) {
  const std::string& option = state.words.front();
  if (state.options.needsHostCompiler.empty()) state.options.needsHostCompiler = option;
  (option == "-fopenmp" ? toParseAndBackEnd : toBackEnd)(state, value);
}

/// The first match counts. An option that is not here goes to the compilers.
std::span<const Rule> rules() {
  using enum Form;
  // clang-format off
  static const Rule kRules[] = {
    {{"-c", "-dc"}, Alone, aimAt<Goal::Object>},
    {{"-lib", "--cce-build-static-lib"}, Alone, aimAt<Goal::Archive>},
    {{"-S"}, Alone, aimAt<Goal::Text>},
    {{"-fsyntax-only"}, Alone, checkOnly},
    {{"-E", "-M", "-MM"}, Alone, preprocessOnly},
    {{"--foothill-rewrite"}, Alone, aimAt<Goal::Rewrite>},
    {{"-h", "-help", "--help"}, Alone, aimAt<Goal::Help>},
    {{"--version"}, Alone, aimAt<Goal::Version>},
    {{"-dump", "-print-", "--print-"}, Prefix, aimAt<Goal::Query>},
    {{"--aicore-only", "--cce-aicore-only"}, Alone, [](State& s, Value) { s.options.deviceOnly = true; }},
    {{"-o"}, Valued, [](State& s, Value v) { s.options.output = v; }},
    {{"-v"}, Alone, [](State& s, Value) { s.options.verbose = true; }},
    {{"-save-temps", "--save-temps"}, Prefix, [](State& s, Value) { s.options.keepTemporaries = true; }},
    {{"--foothill-clang"}, Alone, [](State& s, Value) { s.options.hostCodeByClang = true; }},
    {{"--foothill-cxx="}, Prefix, chooseCompiler},
    {{"--foothill-host-cxx="}, Prefix, [](State& s, Value v) { if (s.options.needsHostCompiler != kCompilerOption) s.options.hostCompiler = v; }},
    // The objects of these must suit the run-time libraries and the linker of the host compiler.
    {{"-fsanitize=", "-fopenmp", "-flto", "--coverage", "-fprofile-", "-ftest-coverage", "-pg"}, Prefix, toHostCompiler},

    {{"-x"}, Valued, [](State& s, Value v) { s.language = v; }},
    {{"--asc-aicore-lang", "--cce-aicore-lang"}, Alone, [](State& s, Value) { s.language = "asc"; }},
    {{"--npu-arch=", "--cce-aicore-arch="}, Prefix, setArchitecture},
    {{"--npu-arch"}, Valued, setArchitecture},
    {{"--npu-soc=", "--cce-soc-version="}, Prefix, [](State& s, Value v) { s.namedChip = chipNamed(v); }},
    {{"--cce-soc-core-type="}, Prefix, setCoreType},
    {{"--run-mode="}, Prefix, setRunMode},
    {{"--cce-auto-sync"}, Alone, [](State& s, Value) { s.options.autoSync = true; }},
    {{"--cce-auto-sync="}, Prefix, setAutoSync},
    {{"--cce-disable-vf-stack-reserved-ubuf"}, Alone, [](State& s, Value) { s.options.freesVectorStack = true; }},
    {{"--cce-disable-asc-reserved-ubuf"}, Alone, [](State& s, Value) { s.options.freesLibraryUb = true; }},
    {{"--enable-simt"}, Alone, [](State& s, Value) { s.options.pureSimt = true; }},

    // These tune the device's code generator, or split flags between passes that are one here.
    {{"-mllvm", "-Xclang"}, Valued, drop},
    {{"--cce-"}, Prefix, dropUnlessMisspelt},
    {{"-fcce-", "--asc-", "--sanitizer", "-Xaicore-", "-Xhost-"}, Prefix, drop},
    {{"-forward-options-to-host-compiler", "-fcolor-diagnostics", "-fno-color-diagnostics"}, Alone, drop},

    {{"-MD", "-MMD"}, Alone, askForDependencies},
    {{"-MP"}, Alone, [](State& s, Value) { s.options.dependencies.phonyHeaders = true; }},
    {{"-MF"}, Valued, [](State& s, Value v) { s.options.dependencies.file = v; }},
    {{"-MT"}, Valued, addRuleTarget},
    {{"-MQ"}, Valued, [](State& s, Value v) { addRuleTarget(s, escapeForMake(v)); }},

    {{"-include"}, Valued, [](State& s, Value v) { s.options.forcedIncludes.push_back(v); }},
    {{"-I", "-D", "-U", "-isystem", "-iquote", "-idirafter", "-imacros", "-isysroot"}, Valued, toParseAndBackEnd},
    {{"-std=", "--std=", "-O", "--sysroot=", "-stdlib=", "--gcc-toolchain="}, Prefix, toParseAndBackEnd},
    {{"-pthread", "-fPIC", "-fpic", "-fPIE", "-fpie", "-fno-exceptions", "-fno-rtti",
      "-fsigned-char", "-funsigned-char", "-march=native"}, Alone, toParseAndBackEnd},
    {{"--param", "-Xpreprocessor", "-Xassembler", "-target"}, Valued, toBackEnd},

    {{"-l", "-L", "-Xlinker", "-z", "-T"}, Valued, toLinker},
    {{"-Wl,", "-static-", "-fuse-ld="}, Prefix, toLinker},
    {{"-shared", "--shared", "-pie", "-no-pie", "-rdynamic", "-s"}, Alone, toLinker},
  };
  // clang-format on
  return kRules;
}

/// Reads the option at the front of `rest`, and takes its words off.
void readOption(std::span<const std::string>& rest, State& state) {
  const std::string& word = rest.front();
  rest = rest.subspan(1);
  state.words = {word};
  for (const auto& [names, form, apply] : rules()) {
    for (const std::string_view name : names) {
      if (form == Form::Alone ? word != name : !word.starts_with(name)) continue;
      if (form != Form::Valued || word != name) return apply(state, word.substr(name.size()));
      if (rest.empty()) throw std::runtime_error(fmt::format("'{}' needs a value", word));
      state.words.push_back(rest.front());
      rest = rest.subspan(1);
      return apply(state, state.words.back());
    }
  }
  toBackEnd(state, word);
}

Input inputFor(const std::string& path, const std::string& language) {
  const std::string extension = fs::path(path).extension();
  const auto among = [&](std::initializer_list<std::string_view> extensions) {
    return std::ranges::find(extensions, extension) != extensions.end();
  };
  if (path != "-" && !fs::exists(path)) {
    throw std::runtime_error(fmt::format("no such file: '{}'", path));
  }
  // Projects leave -x in force over their objects and libraries.
  if (among({".o", ".a", ".so"})) return {Kind::LinkerWord, path};
  if (language == "asc" || language == "cce") return {Kind::AscendC, path};
  if (language == "foothill-rewritten") return {Kind::Rewritten, path};
  if (!language.empty() && language != "none") return {Kind::HostSource, path, language};
  if (hasExtension(path, ".asc") || hasExtension(path, ".cce")) return {Kind::AscendC, path};
  if (among({".cpp", ".cc", ".cxx", ".C"})) return {Kind::HostSource, path, "c++"};
  if (among({".c"})) return {Kind::HostSource, path, "c"};
  if (among({".s", ".S"})) return {Kind::HostSource, path, "assembler-with-cpp"};
  return {Kind::LinkerWord, path};
}

/// Splits the text of a response file, with quotes and backslashes as in GCC.
Words splitWords(std::string_view text) {
  Words words;
  bool inWord = false;
  char quote = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (quote == 0 && std::isspace(static_cast<unsigned char>(text[at])) != 0) {
      inWord = false;
      continue;
    }
    if (!inWord) words.emplace_back();
    inWord = true;
    if (text[at] == '\\' && at + 1 < text.size()) {
      words.back() += text[++at];
    } else if (quote == 0 ? text[at] == '"' || text[at] == '\'' : text[at] == quote) {
      quote = quote == 0 ? text[at] : '\0';
    } else {
      words.back() += text[at];
    }
  }
  return words;
}

/// The option tells Clang whose C++ library to use. GCC has its own, and rejects it.
void dropToolchainForGcc(Options& options) {
  const auto namesToolchain = [](Value flag) { return flag.starts_with("--gcc-toolchain="); };
  if (std::ranges::none_of(options.flags, namesToolchain) ||
      isClang(findCxxCompiler(options.hostCompiler)))
    return;
  std::erase_if(options.flags, namesToolchain);
  std::erase_if(options.parseFlags, namesToolchain);
}

void requireThreads(Options& options) {
  // A line that only links need name no chip.
  const bool compiles = std::ranges::count(options.inputs, Kind::AscendC, &Input::kind) != 0;
  if (compiles && options.chip->family.threadCacheBytes == 0) {
    throw std::runtime_error(fmt::format(
        "--enable-simt: an {} has no SIMT threads; add --npu-arch=dav-3510", options.chip->name));
  }
  options.core = CoreKind::Vector;
}

}  // namespace

Options parseOptions(const Words& arguments) {
  Words words;
  for (const std::string& word : arguments) {
    append(words, word.starts_with('@') ? splitWords(readFile(word.substr(1))) : Words{word});
  }
  State state;
  for (std::span<const std::string> rest = words; !rest.empty();) {
    if (rest.front().starts_with('-') && rest.front() != "-") {
      readOption(rest, state);
    } else {
      // Scripts quote variables that are empty.
      if (!rest.front().empty()) {
        state.options.inputs.push_back(inputFor(rest.front(), state.language));
      }
      rest = rest.subspan(1);
    }
  }
  // The architecture wins, but a chip of that architecture says more.
  const bool agree =
      state.archChip == nullptr ||
      (state.namedChip != nullptr && &state.namedChip->family == &state.archChip->family);
  state.options.chip = agree ? state.namedChip : state.archChip;
  if (state.options.chip == nullptr) state.options.chip = chipNamed("dav-2201");
  if (state.options.pureSimt) requireThreads(state.options);
  dropToolchainForGcc(state.options);
  return state.options;
}

}  // namespace foothill::compiler
