// The choice among an operator's tiling classes. A collection may have its own header of this name.
// Operator projects compile this as C++11.
#pragma once

#include <map>
#include <string>

#include "op_host/tiling_base_class.h"
#include "op_host/tiling_base_util.h"

namespace Ops {
namespace Math {
namespace OpTiling {

/// Hidden, since two libraries may each define an operator of one name.
class __attribute__((visibility("hidden"))) TilingRegistry {
 public:
  static TilingRegistry& GetInstance() {
    static TilingRegistry registry;
    return registry;
  }

  template <class Tiling>
  bool add(const char* type, int32_t priority) {
    attempts_[type].emplace(
        priority, [](gert::TilingContext* context) { return Tiling(context).DoTiling(); });
    return true;
  }

  /// Tries the operator's classes, from the lowest number up.
  ge::graphStatus DoTilingImpl(gert::TilingContext* context) const {
    const auto found = attempts_.find(context->GetNodeType());
    if (found != attempts_.end()) {
      for (const auto& attempt : found->second) {
        const ge::graphStatus status = attempt.second(context);
        if (status != ge::GRAPH_PARAM_INVALID) return status;
      }
    }
    FOOTHILL_LOG(Error, context, "no registered tiling class takes this call");
    return ge::GRAPH_FAILED;
  }

 private:
  std::map<std::string, std::multimap<int32_t, ge::graphStatus (*)(gert::TilingContext*)>>
      attempts_;
};

}  // namespace OpTiling
}  // namespace Math
}  // namespace Ops

#define REGISTER_OPS_TILING_TEMPLATE(Type, Tiling, priority) \
  FOOTHILL_AT_LOAD(                                          \
      ::Ops::Math::OpTiling::TilingRegistry::GetInstance().add<Tiling>(#Type, priority))
