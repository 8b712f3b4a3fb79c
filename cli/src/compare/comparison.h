// Which elements of a result are wrong, and what that says about the cause.
#pragma once

#include <string>
#include <vector>

#include "compare/array.h"

namespace foothill::cli {

struct CompareRequest {
  std::string output;
  std::string golden;
  std::string dtype;  ///< may be empty, like `shape`
  std::string shape;
  double rtol = 0;
  double atol = 0;
};

/// Two arrays of one type and size.
struct Comparison {
  Array output;
  Array golden;
  Shape shape;
  std::vector<size_t> wrong;  ///< ascending
  size_t tolerated = 0;       ///< elements that differ, but are not wrong
};

/// Throws an error that says why the files cannot be compared.
Comparison compareFiles(const CompareRequest& request);

/// Sentences about where the wrong elements are, and what they hold. There must be some.
std::vector<std::string> findPatterns(const Comparison& comparison);

/// Ends with the line `test pass` or `test failed`.
void printReport(const Comparison& comparison);

}  // namespace foothill::cli
