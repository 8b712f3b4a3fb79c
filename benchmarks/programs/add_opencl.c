// A whole program that adds 1M floats and checks the sums. add.asc is its twin.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { kCount = 1 << 20, kBytes = kCount * sizeof(float), kGroupSize = 256 };

static const char* source =
    "kernel void add(global const float* x, global const float* y, global float* z) {\n"
    "  size_t i = get_global_id(0);\n"
    "  z[i] = x[i] + y[i];\n"
    "}\n";

static void require(int holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "failed: %s\n", what);
  exit(1);
}

// An object that could not be made fails the next call that takes it.
#define CALL(call) require((call) == CL_SUCCESS, #call)

int main(void) {
  cl_platform_id platform;
  cl_device_id device;
  CALL(clGetPlatformIDs(1, &platform, NULL));
  CALL(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  CALL(clBuildProgram(program, 1, &device, "", NULL, NULL));
  cl_kernel kernel = clCreateKernel(program, "add", NULL);
  cl_mem buffers[3];
  for (cl_uint index = 0; index < 3; ++index) {
    buffers[index] = clCreateBuffer(context, CL_MEM_READ_WRITE, kBytes, NULL, NULL);
    CALL(clSetKernelArg(kernel, index, sizeof(cl_mem), &buffers[index]));
  }

  static float host[kCount];
  for (unsigned input = 0; input < 2; ++input) {
    for (unsigned i = 0; i < kCount; ++i) host[i] = (float)(i << input);
    CALL(clEnqueueWriteBuffer(queue, buffers[input], CL_TRUE, 0, kBytes, host, 0, NULL, NULL));
  }
  const size_t items = kCount, group = kGroupSize;
  CALL(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL));
  CALL(clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, 0, kBytes, host, 0, NULL, NULL));
  unsigned wrong = 0;
  for (unsigned i = 0; i < kCount; ++i) wrong += host[i] != (float)(3 * i);
  require(wrong == 0, "the sums");

  for (int index = 0; index < 3; ++index) CALL(clReleaseMemObject(buffers[index]));
  CALL(clReleaseKernel(kernel));
  CALL(clReleaseProgram(program));
  CALL(clReleaseCommandQueue(queue));
  CALL(clReleaseContext(context));
}
