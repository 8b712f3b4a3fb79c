// What the framework reads and changes in the text of a kernel's files, before they are compiled.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/bundles.h"

namespace foothill::operators {

/// A declaration of the kernel function. A file may hold several, in the branches of an #if.
struct KernelHead {
  std::string_view path;
  size_t line = 1;
  std::vector<bool> takesType;  ///< for each template parameter
  std::string mark;             ///< a macro that is defined once the preprocessor has kept the head
};

/// The copy of `file` that is compiled. It names the user's file in messages, launches no kernel,
/// and has the conditions that choose a tiling struct as expressions. Adds its heads of
/// `kernelName` to `heads`.
std::string prepareKernelText(const Bundle::Record& file, std::string_view kernelName,
                              std::vector<KernelHead>& heads);

/// The lines that must come before any file with one of these heads.
std::string declareMarks(const std::vector<KernelHead>& heads);

}  // namespace foothill::operators
