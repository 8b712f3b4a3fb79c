#include "tools/entry_points.h"

#include <fmt/core.h>

#include <stdexcept>

#include "foothill/base/settings.h"
#include "foothill/device/settings.h"
#include "host/registry.h"
#include "host/variants.h"
#include "tools/api_writer.h"
#include "tools/info_writer.h"

namespace foothill::tools {
namespace {

using operators::Operator;

std::vector<const Operator*> loadedOperators() {
  std::vector<const Operator*> all;
  for (const std::string& type : operators::registeredTypes()) {
    all.push_back(&operators::operatorOf(*operators::findOperator(type)));
  }
  if (all.empty()) throw std::runtime_error("no source file registers an operator with OP_ADD");
  return all;
}

}  // namespace

std::string describeOperators(bool configuredOnly) {
  std::string text;
  for (const Operator* op : loadedOperators()) {
    if (op->runsOnChip || !configuredOnly) text += operators::writeInfo(*op);
  }
  return text;
}

std::map<std::string, std::string> generateOperatorApi(bool inner) {
  std::map<std::string, std::string> files;
  for (const Operator* op : loadedOperators()) files.merge(operators::writeApi(*op, inner));
  return files;
}

void checkOperatorKernels(bool everyVariant, const std::set<std::string>& types) {
  for (const Operator* op : loadedOperators()) {
    if (!types.empty() && !types.contains(op->type)) continue;
    if (!op->runsOnChip) {
      fmt::print("{} is not configured for {}, so its kernel was not checked\n", op->type,
                 device::processChip().name);
      continue;
    }
    if (!everyVariant && !base::isStrict()) {
      checkVariant(*op, 0, std::nullopt);
      continue;
    }
    for (const size_t combination : distinctCombinationsOf(*op)) checkEveryKey(*op, combination);
  }
}

}  // namespace foothill::tools
