// A whole program that adds 1M floats and checks the sums. add.asc is its twin.
#include "opencl_kernel.h"

enum { kCount = 1 << 20, kBytes = kCount * sizeof(float), kGroupSize = 256 };

static const char* source =
    "kernel void add(global const float* x, global const float* y, global float* z) {\n"
    "  size_t i = get_global_id(0);\n"
    "  z[i] = x[i] + y[i];\n"
    "}\n";

int main(void) {
  const OpenClKernel cl = openKernel(source, "", "add", kBytes);
  static float host[kCount];
  for (unsigned input = 0; input < 2; ++input) {
    for (unsigned i = 0; i < kCount; ++i) host[i] = (float)(i << input);
    CALL(
        clEnqueueWriteBuffer(cl.queue, cl.buffers[input], CL_TRUE, 0, kBytes, host, 0, NULL, NULL));
  }
  const size_t items = kCount, group = kGroupSize;
  CALL(clEnqueueNDRangeKernel(cl.queue, cl.kernel, 1, NULL, &items, &group, 0, NULL, NULL));
  CALL(clEnqueueReadBuffer(cl.queue, cl.buffers[2], CL_TRUE, 0, kBytes, host, 0, NULL, NULL));
  unsigned wrong = 0;
  for (unsigned i = 0; i < kCount; ++i) wrong += host[i] != (float)(3 * i);
  require(wrong == 0, "the sums");
  closeKernel(&cl);
}
