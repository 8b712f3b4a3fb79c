// Sets up an OpenCL kernel whose arguments are three buffers.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "require.h"

// An object that could not be made fails the next call that takes it.
#define CALL(call) require((call) == CL_SUCCESS, #call)

typedef struct {
  cl_context context;
  cl_command_queue queue;
  cl_program program;
  cl_kernel kernel;
  cl_mem buffers[3];
} OpenClKernel;

static OpenClKernel openKernel(const char* source, const char* options, const char* name,
                               size_t bufferBytes) {
  cl_platform_id platform;
  cl_device_id device;
  CALL(clGetPlatformIDs(1, &platform, NULL));
  CALL(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  OpenClKernel cl;
  cl.context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl.queue = clCreateCommandQueue(cl.context, device, 0, NULL);
  cl.program = clCreateProgramWithSource(cl.context, 1, &source, NULL, NULL);
  CALL(clBuildProgram(cl.program, 1, &device, options, NULL, NULL));
  cl.kernel = clCreateKernel(cl.program, name, NULL);
  for (cl_uint index = 0; index < 3; ++index) {
    cl.buffers[index] = clCreateBuffer(cl.context, CL_MEM_READ_WRITE, bufferBytes, NULL, NULL);
    CALL(clSetKernelArg(cl.kernel, index, sizeof(cl_mem), &cl.buffers[index]));
  }
  return cl;
}

static void closeKernel(const OpenClKernel* cl) {
  for (int index = 0; index < 3; ++index) CALL(clReleaseMemObject(cl->buffers[index]));
  CALL(clReleaseKernel(cl->kernel));
  CALL(clReleaseProgram(cl->program));
  CALL(clReleaseCommandQueue(cl->queue));
  CALL(clReleaseContext(cl->context));
}
