// foothill-operators: does for python/foothill what needs Foothill's C++ libraries.
#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "foothill/base/build_cache.h"
#include "tools/entry_points.h"

namespace {

using namespace foothill;
using base::Words;
namespace fs = base::fs;

constexpr const char* kUsage = R"(usage: foothill-operators COMMAND
  info LIBRARY FILE configured|all   describe the library's operators for a project's own scripts
  build PRODUCT INPUT... -- WORD...  run a compiler or a linker, unless its product is up to date
  cached NAME INPUT -- WORD...       the same for a compiler, in the cache; print the product's path
  entry AREA WORD...                 print the path of the cache's folder for these words
  api|inner-api LIBRARY FOLDER       write the aclnn functions of the library's operators
  check LIBRARY first|all [TYPE...]  compile their kernels for the first types and key, or all
  formats                            list the tensor formats)";

fs::path prefix() {
  return fs::canonical("/proc/self/exe").parent_path().parent_path().parent_path();
}

base::BuildStep stepOf(const Words& words) {
  const auto separator = std::ranges::find(words, "--");
  if (separator - words.begin() < 2 || words.end() - separator < 2) {
    throw std::runtime_error(kUsage);
  }
  return {{separator + 1, words.end()}, words[1], {words.begin() + 2, separator}};
}

void buildInCache(base::BuildStep step) {
  Words key = base::toolchainKey(prefix());
  base::append(key, step.command);
  const base::CacheEntry entry("host", key);
  step.product = entry.folder() / step.product;
  fs::create_directories(step.product.parent_path());
  base::append(step.command,
               {"-MD", "-MF", base::BuildStep::dependencyFileOf(step.product), "-MT", "object"});
  step.runUnlessCurrent();
  fmt::print("{}", step.product.string());
}

void build(base::BuildStep step) {
  // As an input, this file makes the product stale when the compiler or Foothill changes.
  const fs::path toolchain = step.product.parent_path() / "toolchain.txt";
  std::string key;
  for (const std::string& line : base::toolchainKey(prefix())) key += line + '\n';
  base::updateFile(toolchain, key);
  step.inputs.push_back(toolchain);
  step.runUnlessCurrent();
}

void load(const std::string& library) {
  if (dlopen(library.c_str(), RTLD_LAZY) == nullptr) throw std::runtime_error(dlerror());
}

void run(const Words& words) {
  const std::string command = words.empty() ? "" : words.front();
  if (command == "build") {
    build(stepOf(words));
  } else if (command == "cached") {
    buildInCache(stepOf(words));
  } else if (command == "entry" && words.size() >= 2) {
    Words key = base::toolchainKey(prefix());
    base::append(key, words);
    fmt::print("{}", base::CacheEntry(words[1], key).folder().string());
  } else if ((command == "api" || command == "inner-api") && words.size() == 3) {
    load(words[1]);
    for (const auto& [name, text] : tools::generateOperatorApi(command == "inner-api")) {
      base::writeFile(fs::path(words[2]) / name, text);
    }
  } else if (command == "check" && words.size() >= 3) {
    load(words[1]);
    tools::checkOperatorKernels(words[2] == "all", {words.begin() + 3, words.end()});
  } else if (command == "formats") {
#define FOOTHILL_FORMAT(name) fmt::print(#name "\n");
#include "foothill/formats.def"
#undef FOOTHILL_FORMAT
  } else if (command == "info" && words.size() == 4) {
    load(words[1]);
    base::writeFile(words[2], tools::describeOperators(words[3] == "configured"));
  } else {
    throw std::runtime_error(kUsage);
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    run({argv + 1, argv + argc});
    return 0;
  } catch (const base::ToolFailed& failure) {
    return failure.status;
  } catch (const std::exception& error) {
    fmt::print(stderr, "foothill: error: {}\n", error.what());
    return 1;
  }
}
