// The JSON file that aclInit takes.
#pragma once

#include <cstdint>
#include <optional>

namespace foothill::runtime {

struct InitConfig {
  std::optional<int32_t> defaultDevice;  ///< for a thread that has chosen none
  bool errorTextPerProcess = false;      ///< or else aclGetRecentErrMsg is per thread
};

/// `path` may be null or empty. Throws `Error` if the file cannot be opened. Anything wrong in it
/// goes to `rejectIfStrict`, and a request for output which Foothill does not write draws a
/// warning.
InitConfig readInitConfig(const char* path);

}  // namespace foothill::runtime
