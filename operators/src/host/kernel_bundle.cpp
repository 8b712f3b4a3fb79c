#include "foothill/kernel_bundle.h"

#include <mutex>

#include "host/bundles.h"

namespace foothill {
namespace {

std::mutex bundlesMutex;

std::vector<const char*>& allBundles() {
  static auto* bundles = new std::vector<const char*>;
  return *bundles;
}

std::string_view takeString(const char*& cursor) {
  const std::string_view text(cursor);
  cursor += text.size() + 1;
  return text;
}

}  // namespace

void addKernelBundle(const char* records) {
  const std::lock_guard lock(bundlesMutex);
  allBundles().push_back(records);
}

std::vector<operators::Bundle> operators::bundles() {
  const std::lock_guard lock(bundlesMutex);
  std::vector<Bundle> result;
  for (const char* cursor : allBundles()) {
    Bundle& bundle = result.emplace_back();
    bundle.address = cursor;
    while (*cursor != '\0') {
      const char kind = *cursor++;
      auto& records = kind == 'F' ? bundle.files : kind == 'O' ? bundle.options : bundle.sources;
      const std::string_view key = takeString(cursor);
      records.push_back({key, takeString(cursor)});
    }
  }
  return result;
}

}  // namespace foothill
