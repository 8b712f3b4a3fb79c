// Writes the file that makes one variant of an operator's kernel.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "foothill/base/files.h"
#include "foothill/base/settings.h"
#include "foothill/base/source_text.h"
#include "foothill/device/settings.h"
#include "host/loaded_bundles.h"
#include "host/own_tiling_struct.h"
#include "host/status.h"
#include "host/variants.h"

namespace foothill::operators {
namespace {

struct Code {
  const char* name;
  int value;
  const char* kernelType = "";
};

constexpr Code kCodes[] = {
#define FOOTHILL_TYPE(name, number, category, bits, numpyName, Type) \
  {"DT_" #name, ge::DT_##name, #Type},
#include "foothill/catalog/types.def"
#define FOOTHILL_FORMAT(name) {"FORMAT_" #name, ge::FORMAT_##name},
#include "foothill/formats.def"
#undef FOOTHILL_FORMAT
};

std::string nameInMacros(const Parameter& parameter) {
  std::string name = parameter.name;
  for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
  return name;
}

std::string parameterMacros(const Operator& op, size_t combination) {
  std::string text;
  for (const Code& code : kCodes) text += fmt::format("#define {} {}\n", code.name, code.value);
  for (const auto* side : {&op.inputs, &op.outputs}) {
    for (const Parameter& parameter : *side) {
      const int type = parameter.types[combination];
      const Code* code = std::ranges::find(kCodes, type, &Code::value);
      const bool known = code != std::end(kCodes) && *code->kernelType != '\0';
      text += fmt::format(
          "#ifndef DTYPE_{0}\n#define DTYPE_{0} {1}\n#define ORIG_DTYPE_{0} {2}\n"
          "#define FORMAT_{0} {3}\n#endif\n",
          nameInMacros(parameter), known ? code->kernelType : "void", type,
          static_cast<int>(parameter.formats[combination]));
    }
  }
  return text;
}

/// A header that the host shares may say `ge::DT_FLOAT`, where the kernel's macro would put a
/// number.
std::string withQualifiedCodesCast(std::string text) {
  if (text.find("ge::") == std::string::npos) return text;
  const auto isLetter = [&](size_t at) {
    return std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_';
  };
  for (const Code& code : kCodes) {
    const std::string type = code.name[0] == 'D' ? "ge::DataType" : "ge::Format";
    const std::string cast = fmt::format("{}({})", type, code.name);
    for (const std::string& scope : {type, std::string("ge")}) {
      const std::string spelled = scope + "::" + code.name;
      for (size_t at = 0; (at = text.find(spelled, at)) != std::string::npos; ++at) {
        if ((at == 0 || !isLetter(at - 1)) && !isLetter(at + spelled.size()))
          text.replace(at, spelled.size(), cast);
      }
    }
  }
  return text;
}

/// The copy that is compiled lies in the cache, but messages must name the user's file.
VariantSource::File copyOf(const Bundle::File& file) {
  return {file.path,
          fmt::format("#line 1 {}\n{}\n", base::stringLiteral(file.path),
                      withQualifiedCodesCast(std::string(base::withoutByteOrderMark(file.text))))};
}

/// It lies beside the kernel's file, whose folder may have a name that no #include can spell.
VariantSource::File mainFileFor(const Bundle& bundle, const base::fs::path& kernelFile,
                                const Operator& op, size_t combination,
                                std::optional<uint64_t> key) {
  const bool hasShapes = std::ranges::any_of(op.outputs, &Parameter::shapeComputed);
  const size_t tensors = op.inputs.size() + op.outputs.size() + (hasShapes ? 1 : 0);
  return {kernelFile.parent_path() / "foothill_variant.asc",
          fmt::format(R"(#define TILING_KEY_VAR {}UL
#define FOOTHILL_VARIANT_KEY {}
#define FOOTHILL_VARIANT_TENSORS {}
#include <foothill/operator_kernel.h>
{}{}#include "{}"
FOOTHILL_OPERATOR_KERNEL({});
)",
                      key.value_or(0), key ? "TILING_KEY_VAR" : "FOOTHILL_FIRST_KEY", tensors,
                      parameterMacros(op, combination),
                      unlessKernelHasOwn(tilingStructsFor(op, key.value_or(0)), bundle),
                      kernelFile.filename().string(), op.kernelName)};
}

}  // namespace

VariantSource sourceOfVariant(const Operator& op, size_t combination, std::optional<uint64_t> key) {
  const Bundle::Scope launch{op.type, computeUnitOf(device::processChip()), op.kernelFile};
  for (const Bundle& bundle : bundlesOf(op.library)) {
    const auto chosen = std::ranges::find_if(
        bundle.sources, [&](const Bundle::Source& each) { return each.scope.includes(launch); });
    if (chosen == bundle.sources.end()) continue;

    VariantSource source;
    source.files.push_back(
        mainFileFor(bundle, bundle.files.at(chosen->file).path, op, combination, key));
    for (const Bundle::File& file : bundle.files) source.files.push_back(copyOf(file));
    for (const auto& [scope, option] : bundle.options) {
      if (scope.includes(launch)) source.options.push_back(option);
    }
    return source;
  }
  runtime::reject(kNoKernel, "the library of operator {} holds no kernel file {}.cpp", op.type,
                  op.kernelFile);
}

VariantSource sourceForAnyKey(const Operator& op, size_t combination, uint64_t key) {
  VariantSource source = sourceOfVariant(op, combination, key);
  std::string& text = source.files.front().text;
  text.insert(text.find('\n', text.find("#include")),
              "\n#undef TILING_KEY_IS\n#define TILING_KEY_IS(key) (::foothill::mayBeKey(key))");
  return source;
}

std::vector<size_t> distinctCombinationsOf(const Operator& op) {
  const VariantSource source = sourceOfVariant(op, 0, std::nullopt);
  std::string text(base::textSetting("FOOTHILL_KERNEL_FLAGS"));
  for (const std::string& option : source.options) text += option;
  for (size_t i = 1; i < source.files.size(); ++i) text += source.files[i].text;
  const auto spells = [&](const std::string& word) { return text.find(word) != std::string::npos; };
  const auto mayName = [&](const std::string& stem, const Parameter& parameter) {
    return spells(stem + "_" + nameInMacros(parameter)) || (spells(stem) && spells("##"));
  };
  std::vector<std::vector<int>> seen(op.combinations());
  for (const auto* side : {&op.inputs, &op.outputs}) {
    for (const Parameter& parameter : *side) {
      const bool hasType = mayName("DTYPE", parameter);
      const bool hasFormat = mayName("FORMAT", parameter);
      for (size_t i = 0; i < seen.size(); ++i) {
        if (hasType) seen[i].push_back(parameter.types[i]);
        if (hasFormat) seen[i].push_back(parameter.formats[i]);
      }
    }
  }
  std::set<std::vector<int>> known;
  std::vector<size_t> firsts;
  for (size_t i = 0; i < seen.size(); ++i) {
    if (known.insert(seen[i]).second || !device::settings().fastPaths) firsts.push_back(i);
  }
  return firsts;
}

}  // namespace foothill::operators
