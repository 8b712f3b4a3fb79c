// The calls of acl/acl_prof.h.
#include <cstring>
#include <map>
#include <span>
#include <vector>

#include "acl/acl_prof.h"
#include "foothill/base/per_thread.h"
#include "foothill/catalog/types.h"
#include "foothill/runtime/device_task.h"
#include "lock.h"

using namespace foothill;
using namespace foothill::runtime;
using device::OperatorLabel;

namespace {

struct OpenRanges {
  std::vector<std::shared_ptr<const OperatorLabel>> labels;
};

std::map<uint64_t, std::string>& texts() {
  static auto* byId = new std::map<uint64_t, std::string>;
  return *byId;
}

std::string textOf(uint64_t id, const char* name) {
  const Lock lock;
  if (!texts().contains(id)) reject(ACL_ERROR_INVALID_PARAM, "{} is not from aclprofStr2Id", name);
  return texts().at(id);
}

std::string typeName(uint32_t number) {
  const catalog::TypeInfo* type = catalog::findType(static_cast<int>(number));
  return type == nullptr ? "UNDEFINED" : std::string(type->code).substr(std::strlen("DT_"));
}

std::string formatName(uint32_t number) {
#define NAMED(format) {ACL_FORMAT_##format, #format}
  static const std::map<uint32_t, const char*> kNames = {
      NAMED(NCHW),      NAMED(NHWC),  NAMED(ND),         NAMED(NC1HWC0),
      NAMED(FRACTAL_Z), NAMED(NDHWC), NAMED(FRACTAL_NZ), NAMED(NCDHW),
      NAMED(NDC1HWC0),  NAMED(NC),    NAMED(NCL)};
#undef NAMED
  return kNames.contains(number) ? kNames.at(number) : std::to_string(number);
}

OperatorLabel labelOf(const aclprofTensorInfo& info) {
  OperatorLabel label{textOf(info.opNameId, "opNameId"), textOf(info.opTypeId, "opTypeId")};
  if (info.tensorNum != 0) required(info.tensors, "tensors");
  for (const aclprofTensor& tensor : std::span(info.tensors, info.tensorNum)) {
    if (tensor.type > 1 || tensor.shapeDim > std::size(tensor.shape)) {
      reject(ACL_ERROR_INVALID_PARAM, "a tensor has the type {} and {} dimensions", tensor.type,
             tensor.shapeDim);
    }
    (tensor.type == 0 ? label.inputs : label.outputs)
        .push_back({{tensor.shape, tensor.shape + tensor.shapeDim},
                    typeName(tensor.dataType),
                    formatName(tensor.format)});
  }
  return label;
}

}  // namespace

std::shared_ptr<const OperatorLabel> runtime::labelOfThisThread() {
  const auto& labels = base::perThread<OpenRanges>().labels;
  return labels.empty() ? nullptr : labels.back();
}

uint64_t aclprofStr2Id(const char* message) {
  uint64_t id = UINT64_MAX;
  apiCall([&] {
    id = std::hash<std::string_view>()(required(message, "message")) >> 1;
    const Lock lock;
    texts().try_emplace(id, message);
  });
  return id;
}

aclError aclprofRangePushEx(aclprofEventAttributes* attr) {
  return apiCall([&] {
    if (required(attr, "attr")->messageType != MESSAGE_TYPE_TENSOR_INFO) {
      reject(ACL_ERROR_INVALID_PARAM, "messageType {} is unknown", attr->messageType);
    }
    const aclprofTensorInfo& info = *required(attr->message.tensorInfo, "tensorInfo");
    base::perThread<OpenRanges>().labels.push_back(std::make_shared<OperatorLabel>(labelOf(info)));
  });
}

aclError aclprofRangePop() {
  return apiCall([] {
    auto& labels = base::perThread<OpenRanges>().labels;
    if (labels.empty())
      reject(ACL_ERROR_INVALID_PARAM, "this thread has called no aclprofRangePushEx");
    labels.pop_back();
  });
}
