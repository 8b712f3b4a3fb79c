#include "compare/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace foothill::cli {
namespace {

constexpr size_t kShownMismatches = 10;

template <class... Values>
[[noreturn]] void fail(fmt::format_string<Values...> format, Values&&... values) {
  throw std::runtime_error(fmt::format(format, std::forward<Values>(values)...));
}

/// A raw file takes the type of a .npy file beside it.
void agreeOnType(Array& output, Array& golden) {
  if (output.type == nullptr) output.type = golden.type;
  if (golden.type == nullptr) golden.type = output.type;
  if (output.type == nullptr) fail("raw files need --dtype, one of {}", dtypeNames());
  if (output.type != golden.type) {
    fail("{} holds {}, but {} holds {}", output.path, output.type->name, golden.path,
         golden.type->name);
  }
}

void agreeOnSize(const Array& output, const Array& golden) {
  const size_t parts = golden.type->isComplex ? 2 : 1;
  for (const Array* array : {&output, &golden}) {
    if (array->data.size() % (array->type->bytes * parts) == 0) continue;
    fail("{} has {} bytes, which is no whole number of {} values", array->path, array->data.size(),
         array->type->name);
  }
  if (output.size() == golden.size()) return;
  const size_t least = std::min(output.data.size(), golden.data.size());
  const size_t most = std::max(output.data.size(), golden.data.size());
  std::string_view hint;
  if (output.data.compare(0, least, golden.data, 0, least) == 0) {
    hint = "; the shorter one equals the start of the other";
  } else if (most == 2 * least || most == 4 * least) {
    hint = "; was one of them written with another type?";
  }
  fail("the sizes differ: {} has {} {} values, but {} has {}{}", output.path, output.size() / parts,
       output.type->name, golden.path, golden.size() / parts, hint);
}

Shape agreeOnShape(const Array& output, const Array& golden, const std::string& given) {
  if (!given.empty()) {
    std::optional<Shape> shape = parseShape(given);
    if (!shape) fail("'{}' is no shape; write it as 8,2048", given);
    if (golden.type->isComplex) shape->push_back(2);
    if (elementsOf(*shape) != output.size()) {
      fail("--shape {} has {} elements, but the files have {}", given, elementsOf(*shape),
           output.size());
    }
    return *shape;
  }
  if (output.shape && golden.shape && output.shape != golden.shape) {
    fail("{} has the shape ({}), but {} has ({}); to compare them in order, add --shape",
         output.path, fmt::join(*output.shape, ", "), golden.path, fmt::join(*golden.shape, ", "));
  }
  return golden.shape.value_or(output.shape.value_or(Shape{output.size()}));
}

double absoluteError(const Comparison& c, size_t index) {
  const Dtype& type = *c.golden.type;
  if (type.kind == Dtype::Kind::Float) {
    return std::abs(c.output.value(index) - c.golden.value(index));
  }
  // A double cannot hold every 64-bit integer.
  return static_cast<double>(type.distance(c.output.bits(index), c.golden.bits(index)));
}

double relativeError(const Comparison& c, size_t index) {
  return absoluteError(c, index) / std::abs(c.golden.value(index));
}

double ulpError(const Comparison& c, size_t index) {
  return static_cast<double>(c.golden.type->distance(c.output.bits(index), c.golden.bits(index)));
}

/// As numpy's isclose, with equal_nan.
bool isClose(const Comparison& c, size_t index, const CompareRequest& request) {
  const double expected = c.golden.value(index);
  if (std::isnan(expected)) return std::isnan(c.output.value(index));
  if (std::isinf(expected)) return c.output.value(index) == expected;
  return absoluteError(c, index) <= request.atol + (request.rtol * std::abs(expected));
}

std::string describeElement(const Comparison& c, size_t index) {
  std::string place = fmt::format("index {}", index);
  if (c.shape.size() > 1) {
    place += fmt::format(" [{}]", fmt::join(coordinatesOf(index, c.shape), ", "));
  }
  return fmt::format("{}: expected {}, got {}", place, c.golden.type->text(c.golden.bits(index)),
                     c.output.type->text(c.output.bits(index)));
}

/// Among the wrong elements where the measure has a meaning.
void printWorst(const Comparison& c, std::string_view name,
                double (*measure)(const Comparison&, size_t)) {
  double worst = 0;
  size_t worstIndex = 0;
  for (const size_t index : c.wrong) {
    if (!std::isfinite(c.output.value(index)) || !std::isfinite(c.golden.value(index))) continue;
    const double error = measure(c, index);
    if (!std::isfinite(error) || error <= worst) continue;
    worst = error;
    worstIndex = index;
  }
  if (worst == 0) return;
  fmt::print("worst {} error {:.6g}, at {}\n", name, worst, describeElement(c, worstIndex));
}

}  // namespace

Comparison compareFiles(const CompareRequest& request) {
  for (const double tolerance : {request.rtol, request.atol}) {
    if (!std::isfinite(tolerance) || tolerance < 0) fail("{} is no tolerance", tolerance);
  }
  const Dtype* given = request.dtype.empty() ? nullptr : &dtypeNamed(request.dtype);
  Comparison c{loadArray(request.output, given), loadArray(request.golden, given)};
  agreeOnType(c.output, c.golden);
  agreeOnSize(c.output, c.golden);
  c.shape = agreeOnShape(c.output, c.golden, request.shape);
  if (c.output.data == c.golden.data) return c;

  const bool isExact = request.rtol == 0 && request.atol == 0;
  for (size_t index = 0, size = c.golden.size(); index < size; ++index) {
    if (c.output.bits(index) == c.golden.bits(index)) continue;
    if (isExact || !isClose(c, index, request)) {
      c.wrong.push_back(index);
    } else {
      ++c.tolerated;
    }
  }
  return c;
}

void printReport(const Comparison& comparison) {
  const std::vector<size_t>& wrong = comparison.wrong;
  if (!wrong.empty()) {
    for (const size_t index : std::span(wrong).first(std::min(wrong.size(), kShownMismatches))) {
      fmt::print("{}\n", describeElement(comparison, index));
    }
    printWorst(comparison, "absolute", absoluteError);
    printWorst(comparison, "relative", relativeError);
    if (comparison.golden.type->kind == Dtype::Kind::Float) printWorst(comparison, "ULP", ulpError);
    for (const std::string& pattern : findPatterns(comparison)) {
      fmt::print("pattern: {}\n", pattern);
    }
  }
  if (comparison.tolerated != 0) {
    fmt::print("not equal, but within the tolerance: {}\n", comparison.tolerated);
  }
  const size_t size = comparison.golden.size();
  fmt::print("error ratio: {:.4f} ({} of {} differ)\n{}\n",
             static_cast<double>(wrong.size()) / static_cast<double>(size), wrong.size(), size,
             wrong.empty() ? "test pass" : "test failed");
}

}  // namespace foothill::cli
