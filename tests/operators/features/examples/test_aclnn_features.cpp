#include <cstdio>
#include <vector>

#include "acl/acl_op_compiler.h"
#include "aclnn_echo.h"
#include "aclnnop/aclnn_pick.h"
#include "aclnnop/level2/aclnn_add.h"
#include "aclnnop/level2/aclnn_echo.h"

static aclTensor* tensorOf(const std::vector<float>& values, void** data) {
  const int64_t length = values.size();
  aclrtMalloc(data, length * 4, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemcpy(*data, length * 4, values.data(), length * 4, ACL_MEMCPY_HOST_TO_DEVICE);
  return aclCreateTensor(&length, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, &length, 1, *data);
}

/// Prints the output, in the shape that it has after the call.
template <class FirstPhase>
static void show(const char* name, FirstPhase plan, decltype(aclnnEcho) run) {
  std::vector<float> values(9);
  void* data = nullptr;
  aclTensor* out = tensorOf(values, &data);
  uint64_t bytes = 0;
  aclOpExecutor* executor = nullptr;
  std::printf("%s:", name);
  if (const int status = plan(out, &bytes, &executor)) {
    std::printf(" status %d\n", status);
    return;
  }
  void* workspace = nullptr;
  aclrtMalloc(&workspace, bytes + 1, ACL_MEM_MALLOC_HUGE_FIRST);
  run(workspace, bytes, executor, nullptr);
  aclrtSynchronizeStream(nullptr);
  aclrtMemcpy(values.data(), 36, data, 36, ACL_MEMCPY_DEVICE_TO_HOST);
  int64_t* dims = nullptr;
  uint64_t rank = 0;
  aclGetViewShape(out, &dims, &rank);
  for (int64_t i = 0; i < dims[0]; ++i) std::printf(" %g", values[i]);
  std::puts("");
  delete[] dims;
}

int main() {
  aclInit(nullptr);
  aclrtSetDevice(0);
  void* data = nullptr;
  const aclTensor* members[] = {tensorOf({40}, &data), tensorOf({50, 60}, &data)};
  const aclTensorList* list = aclCreateTensorList(members, 2);
  const int64_t numbers[] = {8, 9};
  const aclIntArray* known = aclCreateIntArray(numbers, 2);
  show(
      "echo",
      [&](auto... rest) { return aclnnEchoGetWorkspaceSize(list, nullptr, known, 0.5, rest...); },
      aclnnEcho);
  for (const int64_t mode : {10, 20, 30}) {
    show(
        "pick", [&](auto... rest) { return aclnnPickGetWorkspaceSize(members[0], mode, rest...); },
        aclnnPick);
  }
}
