#include "example.h"

int main() {
  const Device device;
  const Matrix self({0, 1, 2, 3, 4, 5, 6, 7});
  const Matrix tensor1(std::vector<float>(8, 2));
  const Matrix tensor2(std::vector<float>(8, 2));
  float factor = 1.2F;
  aclScalar* value = aclCreateScalar(&factor, ACL_FLOAT);

  uint64_t bytes = 0;
  aclOpExecutor* executor = nullptr;
  check(aclnnInplaceAddcdivGetWorkspaceSize(self.tensor, tensor1.tensor, tensor2.tensor, value,
                                            &bytes, &executor));
  const Memory workspace(bytes);
  check(aclnnInplaceAddcdiv(workspace.address, bytes, executor, device.stream));
  check(aclrtSynchronizeStream(device.stream));

  self.print();
  aclDestroyScalar(value);
}
