/* Describing an operator's tensors to the profiler. */
#pragma once

#include "acl_base.h"

ACL_BEGIN_DECLARATIONS

/* Programs that also build with older toolkits declare these types themselves, unless this is set.
 */
#define ACL_PROF_TENSOR_INFO_DEFINED

typedef enum aclprofMessageType { MESSAGE_TYPE_TENSOR_INFO = 0 } aclprofMessageType;

typedef struct aclprofTensor {
  uint32_t type;     /* 0 for an input, and 1 for an output */
  uint32_t format;   /* an aclFormat */
  uint32_t dataType; /* an aclDataType */
  uint32_t shapeDim;
  uint32_t shape[8];
} aclprofTensor;

/* The kernel's type, its blocks and its stream are taken from the launch itself. */
typedef struct aclprofTensorInfo {
  uint64_t opNameId; /* from aclprofStr2Id, as is the next */
  uint64_t opTypeId;
  uint32_t resv;
  uint32_t tensorNum;
  uint32_t kernelType;
  uint32_t blockNums;
  void* stream;
  aclprofTensor* tensors;
} aclprofTensorInfo;

typedef struct aclprofEventAttributes {
  uint16_t version;
  uint16_t size;
  uint32_t messageType;
  union {
    aclprofTensorInfo* tensorInfo;
  } message;
} aclprofEventAttributes;

/* UINT64_MAX if `message` is null. */
uint64_t aclprofStr2Id(const char* message);

/* The kernels that this thread launches between these two get that name, type and tensors in
 * msprof's table of tasks. */
aclError aclprofRangePushEx(aclprofEventAttributes* attr);
aclError aclprofRangePop(void);

ACL_END_DECLARATIONS
