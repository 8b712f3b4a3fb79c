/* The ACL headers are valid C, and their functions have C linkage. */
#include "acl/acl.h"
#include "securec.h"

int main(void) {
  char text[6] = "";
  void* memory = NULL;
  return aclInit(NULL) || aclrtSetDevice(0) ||
         aclrtMalloc(&memory, sizeof text, ACL_MEM_MALLOC_HUGE_FIRST) ||
         aclrtMemcpy(memory, sizeof text, "hello", sizeof text, ACL_MEMCPY_HOST_TO_DEVICE) ||
         aclrtMemcpy(text, sizeof text, memory, sizeof text, ACL_MEMCPY_DEVICE_TO_HOST) ||
         strcmp(text, "hello") != 0 || aclrtFree(memory) || aclrtResetDevice(0) || aclFinalize();
}
