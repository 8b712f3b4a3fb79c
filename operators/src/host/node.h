#pragma once

#include <memory>
#include <vector>

#include "exe_graph/runtime/extended_kernel_context.h"
#include "foothill/operators/operator.h"

namespace foothill::operators {

/// Gives the invocation an entry for every parameter and attribute, each attribute with its
/// declared type. Throws if something is missing or left over.
void complete(const Definition& definition, Invocation& invocation);

/// A completed invocation, as the operator's callbacks see it. It refers to the invocation.
class Node {
 public:
  Node(const Definition& definition, const Invocation& invocation);
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;

  /// What a tensor was made from.
  struct Source {
    size_t parameter;
    const Operand* operand;
    const void* data;  ///< as the tensor gives it
  };

  const gert::ComputeNodeInfo& info() const { return info_; }
  /// Null unless the tensor is one of the node's inputs.
  const Source* sourceOf(const gert::Tensor& tensor) const;

 private:
  struct Side {
    std::vector<gert::Tensor> tensors;
    std::vector<Source> sources;
    std::vector<gert::AnchorInstanceInfo> parameters;

    NodeSide fill(const std::vector<std::vector<Operand>>& arguments);
  };

  template <class T>
  const T* keep(T value);
  template <class T>
  const void* view(const T& value);
  template <class T>
  const void* view(const std::vector<T>& list);

  Side inputs_;
  Side outputs_;
  std::vector<const void*> attributes_;
  std::vector<std::shared_ptr<void>> views_;
  gert::ComputeNodeInfo info_;
};

}  // namespace foothill::operators
