// Generates the host's view of a kernel library.
#pragma once

#include <vector>

#include "rewriter/manifest.h"

namespace foothill::compiler {

struct StubRequest {
  std::vector<KernelSignature> kernels;
  fs::path headerFolder;  ///< for aclrtlaunch_<kernel>.h and aclrtlaunch_triple_chevrons_func.h
  fs::path source;        ///< host_stub.cpp
  bool kernelTable;       ///< whether the library is one for aclrtBinaryLoadFromFile
};

/// Touches only the files that change, and removes the headers of kernels that are gone.
void writeStubs(const StubRequest& request);

}  // namespace foothill::compiler
