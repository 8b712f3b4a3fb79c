// The kernel text that loaded libraries carry. See foothill/kernel_bundle.h.
#pragma once

#include <string_view>
#include <vector>

namespace foothill::operators {

struct Bundle {
  struct Record {
    std::string_view key;
    std::string_view value;
  };

  const void* address = nullptr;  ///< in the library that carries it
  std::vector<Record> files;      ///< path and text
  std::vector<Record> options;    ///< operator type and compiler option
  std::vector<Record> sources;    ///< operator type and path
};

std::vector<Bundle> bundles();

}  // namespace foothill::operators
