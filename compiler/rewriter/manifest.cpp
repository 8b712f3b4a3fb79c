#include "rewriter/manifest.h"

#include <llvm/Support/JSON.h>

#include <stdexcept>

namespace foothill::compiler {

namespace json = llvm::json;

constexpr int kManifestVersion = 1;

// LLVM finds these four by argument-dependent lookup.

json::Value toJSON(const HostParameter& parameter) {
  return json::Object{{"name", parameter.name},
                      {"passing", static_cast<int>(parameter.passing)},
                      {"type", parameter.type},
                      {"kernelType", parameter.kernelType},
                      {"declaration", parameter.declaration}};
}

bool fromJSON(const json::Value& value, HostParameter& parameter, json::Path path) {
  json::ObjectMapper fields(value, path);
  int passing = 0;
  if (!fields || !fields.map("passing", passing)) return false;
  parameter.passing = static_cast<HostParameter::Passing>(passing);
  return fields.map("name", parameter.name) && fields.map("type", parameter.type) &&
         fields.map("kernelType", parameter.kernelType) &&
         fields.map("declaration", parameter.declaration);
}

json::Value toJSON(const KernelSignature& kernel) {
  return json::Object{
      {"name", kernel.name},
      {"source", json::isUTF8(kernel.source) ? kernel.source : json::fixUTF8(kernel.source)},
      {"parameters", kernel.parameters},
      {"templateHead", kernel.templateHead},
      {"templateArguments", kernel.templateArguments}};
}

bool fromJSON(const json::Value& value, KernelSignature& kernel, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("name", kernel.name) && fields.map("source", kernel.source) &&
         fields.map("parameters", kernel.parameters) &&
         fields.map("templateHead", kernel.templateHead) &&
         fields.map("templateArguments", kernel.templateArguments);
}

std::string manifestText(const Unit& unit) {
  std::vector<KernelSignature> kernels;
  for (const KernelDefinition& kernel : unit.kernels) {
    if (!kernel.hasStub && kernel.templateHead.empty()) continue;
    KernelSignature signature{.name = kernel.name,
                              .source = fs::path(unit.files.front().path).filename(),
                              .templateHead = kernel.templateHead};
    for (const KernelParameter& parameter : kernel.parameters) {
      signature.parameters.push_back(parameter.host);
    }
    for (const Name& name : kernel.templateParameters) {
      signature.templateArguments += (signature.templateArguments.empty() ? "" : ", ") + name.text;
    }
    kernels.push_back(std::move(signature));
  }
  const json::Value manifest = json::Object{{"version", kManifestVersion}, {"kernels", kernels}};
  return llvm::formatv("{0:2}\n", manifest).str();
}

std::vector<KernelSignature> readManifest(const fs::path& path) {
  llvm::Expected<json::Value> manifest = json::parse(readFile(path));
  if (manifest) {
    json::Path::Root root;
    json::ObjectMapper fields(*manifest, root);
    int version = 0;
    std::vector<KernelSignature> kernels;
    if (fields && fields.map("version", version) && version == kManifestVersion &&
        fields.map("kernels", kernels)) {
      return kernels;
    }
  } else {
    llvm::consumeError(manifest.takeError());
  }
  throw std::runtime_error("'" + path.string() + "' is damaged or out of date; delete it");
}

}  // namespace foothill::compiler
