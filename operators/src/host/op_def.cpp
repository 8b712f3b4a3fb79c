// The members of the definition classes that would cost every operator's build time if inline.
#include <string_view>

#include "register/op_def_registry.h"

namespace ops {
namespace {

using foothill::DeclaredParameter;
using foothill::keepText;
using Kind = foothill::DeclaredAttribute::Kind;

template <class Entry>
Entry& entryNamed(std::vector<Entry>& entries, const char* name) {
  const char* kept = keepText(name);
  for (Entry& entry : entries) {
    if (entry.declared.name == kept) return entry;
  }
  return entries.emplace_back(kept);
}

}  // namespace

OpParamDef& OpParamDef::DataType(const std::vector<ge::DataType>& types) {
  declared.calls |= DeclaredParameter::kDataType;
  return set(declared.types, types).set(declared.anyType, false);
}

OpParamDef& OpParamDef::DataTypeList(const std::vector<ge::DataType>& types) {
  declared.calls |= DeclaredParameter::kDataTypeList;
  return set(declared.types, types).set(declared.anyType, true);
}

OpParamDef& OpParamDef::Format(const std::vector<ge::Format>& formats) {
  declared.calls |= DeclaredParameter::kFormat;
  return set(declared.formats, formats).set(declared.anyFormat, false);
}

OpParamDef& OpParamDef::FormatList(const std::vector<ge::Format>& formats) {
  declared.calls |= DeclaredParameter::kFormatList;
  return set(declared.formats, formats).set(declared.anyFormat, true);
}

OpParamDef& OpParamDef::UnknownShapeFormat(const std::vector<ge::Format>& formats) {
  declared.calls |= DeclaredParameter::kUnknownShapeFormat;
  return declared.formats.empty() ? set(declared.formats, formats) : *this;
}

OpParamDef& OpParamDef::IgnoreContiguous() {
  declared.calls |= DeclaredParameter::kIgnoreContiguous;
  return *this;
}

OpParamDef& OpParamDef::InitValue(const ScalarVar& value) {
  return InitValue(std::vector<ScalarVar>(1, value));
}

OpParamDef& OpParamDef::InitValue(const std::vector<ScalarVar>& values) {
  return set(declared.initialValues, values);
}

OpAttrDef& OpAttrDef::AttrType(Option option) {
  declared.required = option == REQUIRED;
  return *this;
}

OpAttrDef& OpAttrDef::Version(uint32_t version) {
  declared.version = version;
  return *this;
}

OpAttrDef& OpAttrDef::Int(int64_t value) {
  ListInt({value}).declared.kind = Kind::Int;
  return *this;
}

OpAttrDef& OpAttrDef::Float(float value) {
  ListFloat({value}).declared.kind = Kind::Float;
  return *this;
}

OpAttrDef& OpAttrDef::Bool(bool value) {
  ListBool({value}).declared.kind = Kind::Bool;
  return *this;
}

OpAttrDef& OpAttrDef::String(const char* value) {
  declared.kind = Kind::String;
  declared.text = keepText(value);
  return *this;
}

OpAttrDef& OpAttrDef::ListInt(const std::vector<int64_t>& values) {
  declared.kind = Kind::ListInt;
  declared.wholes = values;
  return *this;
}

OpAttrDef& OpAttrDef::ListFloat(const std::vector<float>& values) {
  declared.kind = Kind::ListFloat;
  declared.reals = values;
  return *this;
}

OpAttrDef& OpAttrDef::ListBool(const std::vector<bool>& values) {
  ListInt(std::vector<int64_t>(values.begin(), values.end())).declared.kind = Kind::ListBool;
  return *this;
}

OpAttrDef& OpAttrDef::ListListInt(const std::vector<std::vector<int64_t>>& rows) {
  declared.kind = Kind::ListListInt;
  declared.rows = rows;
  return *this;
}

OpAICoreConfig::OpAICoreConfig() = default;
OpAICoreConfig::OpAICoreConfig(const char* soc) : computeUnit(keepText(soc)) {}
OpAICoreConfig::OpAICoreConfig(const OpAICoreConfig&) = default;
OpAICoreConfig& OpAICoreConfig::operator=(const OpAICoreConfig&) = default;
OpAICoreConfig::~OpAICoreConfig() = default;

OpParamDef& OpAICoreConfig::Input(const char* name) { return entryNamed(inputs, name); }
OpParamDef& OpAICoreConfig::Output(const char* name) { return entryNamed(outputs, name); }

OpAICoreConfig& OpAICoreConfig::ExtendCfgInfo(const char* key, const char* value) {
  const std::string_view name = keepText(key);
  if (name == "opFile.value") kernelFile = keepText(value);
  if (name == "opInterface.value") kernelName = keepText(value);
  return *this;
}

OpAICoreDef& OpAICoreDef::SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function) {
  tiling = function;
  return *this;
}

OpAICoreDef& OpAICoreDef::AddConfig(const char* soc, const OpAICoreConfig& config) {
  configs.emplace_back(config).computeUnit = keepText(soc);
  return *this;
}

OpAICoreDef& OpAICoreDef::LaunchWithZeroEleOutputTensors(bool launches) {
  launchesWhenEmpty = launches;
  return *this;
}

OpDef::OpDef(const char* type) { foothillDeclared.type = keepText(type); }
OpDef::OpDef(const OpDef&) = default;
OpDef& OpDef::operator=(const OpDef&) = default;
OpDef::~OpDef() = default;

OpParamDef& OpDef::Input(const char* name) { return entryNamed(foothillDeclared.inputs, name); }
OpParamDef& OpDef::Output(const char* name) { return entryNamed(foothillDeclared.outputs, name); }
OpAttrDef& OpDef::Attr(const char* name) { return entryNamed(foothillDeclared.attributes, name); }

OpDef& OpDef::SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc function) {
  foothillDeclared.inferShape = function;
  return *this;
}

OpDef& OpDef::FormatMatchMode(FormatCheckOption option) {
  foothillDeclared.strictFormats = option == FormatCheckOption::STRICT;
  return *this;
}

}  // namespace ops
