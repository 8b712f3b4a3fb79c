#pragma once

#include "executor.h"
#include "opdev/op_arg_def.h"

namespace foothill::aclnn {

bool holdsTensors(const Argument& argument);
/// Rejects an argument that is neither a tensor nor a list of them.
Tensors tensorsOf(const Argument& argument);

/// The argument as the attribute's type, or the default for a null one.
operators::AttributeValue attributeOf(const operators::Attribute& attribute,
                                      const Argument& argument);

}  // namespace foothill::aclnn
