// usage: threads_opencl add|sum [RUNS]
// Runs the kernel, checks its result, and prints the seconds of its last run. threads.asc is its
// twin. PoCL compiles a kernel during its first run.
#include <string.h>

#include "opencl_kernel.h"
#include "thread_work.h"

static const char* source =
    "kernel void add(global const float* x, global const float* y, global float* z) {\n"
    "  size_t i = get_global_id(0);\n"
    "  z[i] = x[i] + y[i];\n"
    "}\n"
    "kernel void sum(global const float* x, global const float* y, global float* z) {\n"
    "  local float tile[THREADS];\n"
    "  uint t = get_local_id(0);\n"
    "  tile[t] = x[get_global_id(0)];\n"
    "  for (uint step = THREADS / 2; step != 0; step /= 2) {\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    if (t < step) tile[t] += tile[t + step];\n"
    "  }\n"
    "  if (t == 0) z[get_group_id(0)] = tile[0];\n"
    "}\n";

int main(int argc, char** argv) {
  const int adds = strcmp(argv[1], "add") == 0;
  const size_t count = adds ? kAddCount : kSumCount;
  const size_t bytes = count * sizeof(float);
  const size_t group = kBlockThreads;
  char options[32];
  snprintf(options, sizeof options, "-DTHREADS=%d", kBlockThreads);

  const OpenClKernel cl = openKernel(source, options, argv[1], bytes);
  float* host = makeInput(count);
  for (int input = 0; input < 2; ++input) {
    CALL(clEnqueueWriteBuffer(cl.queue, cl.buffers[input], CL_TRUE, 0, bytes, host, 0, NULL, NULL));
  }

  double seconds = 0;
  for (int runs = argc > 2 ? atoi(argv[2]) : 1; runs > 0; --runs) {
    const double start = now();
    CALL(clEnqueueNDRangeKernel(cl.queue, cl.kernel, 1, NULL, &count, &group, 0, NULL, NULL));
    CALL(clFinish(cl.queue));
    seconds = now() - start;
  }
  const size_t resultBytes = adds ? bytes : bytes / kBlockThreads;
  CALL(clEnqueueReadBuffer(cl.queue, cl.buffers[2], CL_TRUE, 0, resultBytes, host, 0, NULL, NULL));
  checkResult(host, count, adds);
  printf("%g\n", seconds);
  closeKernel(&cl);
}
