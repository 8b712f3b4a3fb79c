// Writes the file that makes one variant of an operator's kernel.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "foothill/device/settings.h"
#include "host/bundles.h"
#include "host/status.h"
#include "host/variants.h"

namespace foothill::operators {
namespace {

constexpr size_t kNowhere = std::string::npos;

struct Code {
  const char* name;
  int value;
  const char* kernelType = "";
};

constexpr Code kCodes[] = {
#define FOOTHILL_TYPE(name, bits, Type) {"DT_" #name, ge::DT_##name, #Type},
#include "foothill/element_types.def"
#undef FOOTHILL_TYPE
#define FOOTHILL_FORMAT(name) {"FORMAT_" #name, ge::FORMAT_##name},
#include "foothill/formats.def"
#undef FOOTHILL_FORMAT
};

bool isWordLetter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

size_t findWord(std::string_view text, std::string_view word, size_t from = 0) {
  for (size_t at = text.find(word, from); at != kNowhere; at = text.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || !isWordLetter(text[at - 1])) &&
        (end == text.size() || !isWordLetter(text[end]))) {
      return at;
    }
  }
  return kNowhere;
}

/// Every line stays where it was.
std::string withoutComments(std::string_view source) {
  std::string text(source);
  for (size_t at = text.find('/'); at != kNowhere && at + 1 < text.size();
       at = text.find('/', at + 1)) {
    if (text[at + 1] != '/' && text[at + 1] != '*') continue;
    const size_t end = text[at + 1] == '/' ? text.find('\n', at) : text.find("*/", at + 2);
    for (const size_t last = std::min(end, text.size() - 2) + 1; at <= last; ++at) {
      if (text[at] == '\n' && at >= end) break;
      if (text[at] != '\n') text[at] = ' ';
    }
    --at;
  }
  return text;
}

/// The copy names the user's file in messages, and the conditions that choose a tiling struct
/// become expressions.
std::string prepared(const Bundle::Record& file) {
  std::string text(file.value.starts_with("\xEF\xBB\xBF") ? file.value.substr(3) : file.value);
  constexpr std::string_view kMacro = "REGISTER_TILING_FOR_TILINGKEY";
  for (size_t at = findWord(text, kMacro); at != kNowhere; at = findWord(text, kMacro, at)) {
    for (; at < text.size() && text[at] != ','; ++at) {
      if (text[at] == '"') text[at] = ' ';
    }
  }
  return fmt::format("#line 1 \"{}\"\n{}\n", file.key, text);
}

/// Where the kernel is defined, and whether each of its template parameters is a type.
struct Head {
  std::string_view path;
  size_t line = 1;
  std::vector<bool> takesType;
};

std::vector<bool> templateParametersBefore(std::string_view text, size_t end) {
  const size_t start = text.find_last_of(";{}", end) + 1;
  const size_t keyword = findWord(text.substr(0, end), "template", start);
  if (keyword == kNowhere) return {};
  std::vector<bool> takesType;
  for (size_t at = text.find('<', keyword); at < end; at = text.find(',', at)) {
    at = text.find_first_not_of(" \t\r\n\\", at + 1);
    takesType.push_back(findWord(text, "typename", at) == at || findWord(text, "class", at) == at);
  }
  return takesType;
}

std::optional<Head> findHead(const Bundle::Record& file, std::string_view name) {
  const std::string text = withoutComments(file.value);
  for (size_t at = findWord(text, "__global__"); at != kNowhere;
       at = findWord(text, "__global__", at + 1)) {
    const size_t named = findWord(text, name, at);
    if (named == kNowhere || named > text.find_first_of(";{", at)) continue;
    const size_t line = std::count(text.data(), text.data() + named, '\n') + 1;
    return Head{file.key, line, templateParametersBefore(text, at)};
  }
  return std::nullopt;
}

/// A library names the file, or else the definition does. One in the chip's folder is preferred.
const Bundle::Record* findEntryFile(const Bundle& bundle, const Operator& op) {
  const device::Chip& chip = device::processChip();
  const std::string file = "/" + op.kernelFile + ".cpp";
  std::vector<std::string> endings;
  for (const std::string& owner :
       {op.type + "@" + computeUnitOf(chip), op.type, std::string("@") + computeUnitOf(chip)}) {
    for (const auto& [key, path] : bundle.sources) {
      if (key == owner) endings.emplace_back(path);
    }
  }
  endings.push_back(fmt::format("/arch{}{}", chip.family.npuArch / 100, file));
  endings.push_back("/op_kernel" + file);
  endings.push_back(file);
  for (const std::string& ending : endings) {
    const auto found = std::ranges::find_if(
        bundle.files, [&](const Bundle::Record& record) { return record.key.ends_with(ending); });
    if (found != bundle.files.end()) return &*found;
  }
  return nullptr;
}

std::string parameterMacros(const Operator& op, size_t combination) {
  std::string text;
  for (const Code& code : kCodes) text += fmt::format("#define {} {}\n", code.name, code.value);
  for (const auto* side : {&op.inputs, &op.outputs}) {
    for (const Parameter& parameter : *side) {
      std::string name = parameter.name;
      for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
      const int type = parameter.types[combination];
      const Code* code = std::ranges::find(kCodes, type, &Code::value);
      const bool known = code != std::end(kCodes) && *code->kernelType != '\0';
      text += fmt::format(
          "#ifndef DTYPE_{0}\n#define DTYPE_{0} {1}\n#define ORIG_DTYPE_{0} {2}\n"
          "#define FORMAT_{0} {3}\n#endif\n",
          name, known ? code->kernelType : "void", type,
          static_cast<int>(parameter.formats[combination]));
    }
  }
  return text;
}

std::string description(const Operator& op, const Head& head, bool keyIsGiven) {
  std::string setup = "constexpr uint64_t foothillType = keys::kNone;";
  std::vector<std::string> arguments;
  if (!head.takesType.empty()) {
    setup = fmt::format(
        R"(constexpr uint64_t foothillKey = {};
  static_assert(keys::isSelected(kFoothillKeyFields, kFoothillKeySelections, foothillKey),
                "the tiling key is none of the instances that ASCENDC_TPL_SEL lists");
  constexpr keys::Instance foothillInstance = keys::decode(kFoothillKeyFields, foothillKey);
  constexpr uint64_t foothillType =
      keys::kernelTypeOf(kFoothillKeyFields, kFoothillKeySelections, foothillKey);)",
        keyIsGiven ? "TILING_KEY_VAR"
                   : "keys::firstKey(kFoothillKeyFields, kFoothillKeySelections)");
  }
  for (size_t i = 0; i < head.takesType.size(); ++i) {
    const std::string value = fmt::format("foothillInstance.values[{}]", i);
    arguments.push_back(head.takesType[i] ? "foothill::TypeOfCode<" + value + ">::type" : value);
  }
  const bool hasShapes = std::ranges::any_of(op.outputs, &Parameter::shapeComputed);
  return fmt::format(
      R"(extern "C" __attribute__((visibility("default"))) void {0}(foothill::Kernel* foothillKernel) {{
  namespace keys = foothill::template_key;
  {1}
  *foothillKernel = foothill::describeOperatorKernel<&{2}{3}, {4}>(
      "{2}", foothill::isa::Site("{5}", {6}), foothillType);
}}
)",
      kVariantSymbol, setup, op.kernelName,
      arguments.empty() ? "" : fmt::format("<{}>", fmt::join(arguments, ", ")),
      op.inputs.size() + op.outputs.size() + (hasShapes ? 1 : 0), head.path, head.line);
}

}  // namespace

VariantSource sourceOfVariant(const Operator& op, size_t combination, std::optional<uint64_t> key) {
  for (const Bundle& bundle : bundles()) {
    const Bundle::Record* entry =
        libraryOf(bundle.address) == op.library ? findEntryFile(bundle, op) : nullptr;
    if (entry == nullptr) continue;

    VariantSource source;
    std::optional<Head> head = findHead(*entry, op.kernelName);
    for (const Bundle::Record& file : bundle.files) {
      source.files.push_back({std::string(file.key), prepared(file)});
      if (!head) head = findHead(file, op.kernelName);
    }
    const std::string unit = "@" + computeUnitOf(device::processChip());
    for (const auto& [owner, option] : bundle.options) {
      if (owner.empty() || owner == op.type || owner == unit || owner == op.type + unit) {
        source.options.emplace_back(option);
      }
    }
    source.main = fmt::format(
        "#define TILING_KEY_VAR {}UL\n#include <foothill/operator_kernel.h>\n{}{}"
        "#include \".{}\"\n{}",
        key.value_or(0), parameterMacros(op, combination), tilingStructsFor(op, key.value_or(0)),
        entry->key, description(op, head.value_or(Head{entry->key}), key.has_value()));
    return source;
  }
  runtime::reject(kNoKernel, "the library of operator {} holds no kernel file {}.cpp", op.type,
                  op.kernelFile);
}

}  // namespace foothill::operators
