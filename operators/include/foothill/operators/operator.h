// The operators that loaded libraries have registered, and how to run one. Every failure is a
// `runtime::Error` with an aclnn status code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "acl/acl_base.h"
#include "exe_graph/runtime/shape.h"
#include "foothill/launch.h"
#include "graph/types.h"

namespace foothill::operators {

/// An input or an output.
struct Parameter {
  enum class Count { One, Optional, List };
  /// What the generated API takes: tensors, an aclScalar, an aclScalarList or an array.
  enum class Form { Tensor, Scalar, ScalarList, IntArray, FloatArray, BoolArray };

  std::string name;  ///< an output with an input's name is that input, changed in place
  Count count = Count::One;
  Form form = Form::Tensor;
  /// One for each combination that the operator accepts.
  std::vector<ge::DataType> types;
  std::vector<ge::Format> formats;
  /// What becomes of a tensor that is not contiguous.
  enum class Strided { Refused, Copied, Passed } strided = Strided::Refused;
  bool valueNeeded = false;    ///< tiling or inference reads its elements
  bool shapeComputed = false;  ///< an output whose shape only the kernel knows
  /// A scalar is converted to this type, or else to the type of the input with this name.
  std::optional<ge::DataType> scalarType;
  std::string scalarLike;
  uint32_t version = 0;  ///< of the first generated API that has it
};

using AttributeValue =
    std::variant<int64_t, float, bool, std::string, std::vector<int64_t>, std::vector<float>,
                 std::vector<bool>, std::vector<std::vector<int64_t>>>;

struct Attribute {
  std::string name;
  bool required = true;
  AttributeValue fallback;  ///< the default, whose alternative is the attribute's type
  uint32_t version = 0;
};

struct Definition {
  std::string type;
  std::vector<Parameter> inputs;
  std::vector<Parameter> outputs;
  std::vector<Attribute> attributes;
};

/// The operator's definition for the process's chip, or null if no loaded library defines the
/// type. A user's library wins over a built-in operator. It lasts as long as the process.
const Definition* findOperator(std::string_view type);

/// A dense tensor.
struct Operand {
  ge::DataType type = ge::DT_UNDEFINED;
  ge::Format format = ge::FORMAT_ND;
  gert::StorageShape shape;
  const void* hostData = nullptr;    ///< its elements, if the host has them
  const void* deviceData = nullptr;  ///< or else, if they are in the caller's device memory
};

/// Each parameter has a list of operands, which is empty for an absent one. Parameters and
/// attributes left off the end are absent, or have their defaults.
struct Invocation {
  std::vector<std::vector<Operand>> inputs;
  std::vector<std::vector<Operand>> outputs;
  std::vector<AttributeValue> attributes;
};

/// Sets the shapes of the outputs. Throws 561001 if the operator cannot or will not.
void inferShapes(const Definition& definition, Invocation& invocation);

/// Of each part of a workspace.
inline constexpr uint64_t kWorkspaceAlignment = 512;

/// What tiling decided. It can be launched any number of times.
struct Plan {
  const Definition* definition = nullptr;
  Invocation invocation;  ///< with every parameter, and no host data
  Kernel kernel{};
  uint32_t blocks = 0;  ///< zero if every output is empty, so that nothing runs
  std::vector<std::byte> tiling;
  uint64_t workspaceBytes = 0;
  size_t combination = 0;
  bool initialisesOutputs = false;

  /// `addresses` has one for each operand, in order, inputs first. Tiling data and the tables of
  /// tensor lists need no room in the workspace.
  /// If the shapes of outputs are computed, this waits for the kernel, and returns them in order.
  std::vector<gert::Shape> launch(aclrtStream stream, std::span<void* const> addresses,
                                  void* workspace) const;
};

/// Chooses the combination, runs tiling and finds the kernel. Throws 161002 if the operator has no
/// such combination, 561002 if tiling fails, and 561003 if there is no kernel for the chip or key.
Plan makePlan(const Definition& definition, Invocation invocation);

}  // namespace foothill::operators
