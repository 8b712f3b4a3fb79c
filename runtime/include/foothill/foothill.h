/* Foothill's own C API: settings, and findings and time estimates as data. docs/embedding.md has
 * examples. Valid as C99 and as C++11. Any thread may make any call. A call that fails returns an
 * ACL code, and aclGetRecentErrMsg gives the reason; none ends the process. */
#pragma once

#include "../acl/acl_base.h"

ACL_BEGIN_DECLARATIONS

/* A later version only adds calls, flags, and fields at the ends of structs. The library makes all
 * structs, and lists hold pointers to them, so code for an earlier version keeps working. */
#define FOOTHILL_API_VERSION 2

/* The version of the library that is loaded. */
uint32_t foothillApiVersion(void);

/* Overrides the variable `name` of docs/settings.md, without touching the environment. An empty
 * `value` means the default, and null goes back to the environment. It holds for what starts
 * afterwards, so synchronise first. */
aclError foothillSetSetting(const char* name, const char* value);
/* The text that is in force, which is empty for the default. It stays valid. */
aclError foothillGetSetting(const char* name, const char** value);

typedef struct foothillLine {
  const char* file; /* empty if it is about no line */
  uint32_t number;
  const char* message;
} foothillLine;

typedef struct foothillFinding {
  const char* kind; /* such as "pipe-hazard" */
  int32_t isError;  /* or else a warning */
  int32_t stoppedKernel;
  uint64_t occurrences; /* within its launch */
  const foothillLine* headline;
  const foothillLine* const* notes;
  size_t noteCount;
  const char* text; /* the whole report, as it would have been printed */
} foothillFinding;

typedef struct foothillPipeLoad {
  const char* cores; /* "cube" or "vector" if the kernel has both kinds, or else empty */
  const char* pipe;  /* such as "MTE2" */
  double share;      /* of those cores' time, from 0 to 1 */
} foothillPipeLoad;

typedef struct foothillEstimate {
  double microseconds;       /* of the whole task */
  double launchMicroseconds; /* the part of that which starts the kernel */
  uint64_t cycles;           /* until the last core ends */
  uint64_t bytesRead;        /* of global memory, as is the next */
  uint64_t bytesWritten;
  int32_t isCalibrated; /* whether the model was fitted to measurements of such a chip */
  const foothillPipeLoad* const* pipes;
  size_t pipeCount;
  const char* text; /* the summary that sim mode prints */
} foothillEstimate;

/* Of one launch; or of a finding outside any launch, and then `kernel` and `chip` are null. */
typedef struct foothillResult {
  const char* kernel;
  const char* chip; /* that the kernel ran on */
  uint32_t blocks;
  int32_t device; /* -1 outside a stream, as for ICPU_RUN_KF */
  aclrtStream stream;
  uint64_t task;   /* what aclrtGetThreadLastTaskId gives just after the launch */
  int32_t stopped; /* whether the kernel was stopped before its end */
  const foothillFinding* const* findings;
  size_t findingCount;
  const foothillEstimate* estimate; /* null unless it was asked for and the kernel ended */
} foothillResult;

typedef void* foothillClaim;

/* A result for each launch, even one with no claimed finding. */
#define FOOTHILL_CLAIM_LAUNCHES 1U
/* The same, each with its time estimate. */
#define FOOTHILL_CLAIM_ESTIMATES 2U
/* Only copies the findings: they also go to older claims, or are printed and counted. */
#define FOOTHILL_CLAIM_COPIES 4U

/* Until the claim is closed, the chosen findings of all threads come to it. They are not printed
 * and do not set the exit status. Where claims overlap, the newest wins. `findings` is a list as
 * for FOOTHILL_SUPPRESS, such as "all" or "leak,core-race:*.asc"; an empty one chooses none. */
aclError foothillOpenClaim(const char* findings, uint32_t flags, foothillClaim* claim);
/* Drops the results that were not taken. */
aclError foothillCloseClaim(foothillClaim claim);

/* Removes the claim's oldest result, or gives null if there is none. A launch's result is there
 * once the launch has ended; this call does not wait. */
aclError foothillTakeResult(foothillClaim claim, const foothillResult** result);
/* A result, and all that it points to, lasts until this call. Null is ignored. */
aclError foothillFreeResult(const foothillResult* result);

/* Counts the unclaimed errors that forked processes have had since the last call, and keeps them
 * from setting this process's exit status. */
aclError foothillTakeForkedErrors(uint64_t* count);

/* Ends the core that runs this thread's direct calls of device functions. It reports what they
 * left behind, and the next call gets a fresh core. */
aclError foothillEndDirectCalls(void);

/* The calls below came with version 2. They are for test runners and tensor libraries. */

/* The claim that the parts of a host share. From the first call on, it gets the errors that no
 * other claim takes. Those that are still in it at exit are printed and counted after all. */
aclError foothillGetSharedClaim(foothillClaim* claim);

/* Waits until no stream of any device has a task that can run, and forgets the failures that no
 * synchronise call has returned. It needs no context, and hides no missing-stream-sync. */
aclError foothillEndTasks(void);

/* Waits in the same way, and then sets FOOTHILL_SOC, even while devices are in use. */
aclError foothillSwitchChip(const char* name);

/* As aclrtMalloc, with the padding of the caller's choice in place of the chip's. It is no leak. */
aclError foothillAllocate(void** address, size_t bytes, size_t padding);
/* For a pool: makes an allocation that no task uses as good as new, and so unwritten. It is then no
 * leak. This is far quicker than to free it and allocate another. */
aclError foothillRenew(void* address);
/* As aclrtFree, or aclrtFreeHost, once the tasks that are queued now have ended. It does not wait.
 */
aclError foothillFreeAfterTasks(void* address);

/* A bit, by its aclDataType, for each type in which a core has first used the allocation through a
 * GlobalTensor. It is 0 with FOOTHILL_CHECK=off. */
aclError foothillGetUsedTypes(const void* address, uint64_t* types);

#define FOOTHILL_ACCESS_WRITES 1U
/* Only some of the bytes are meant, so they are not held against other streams' tasks. */
#define FOOTHILL_ACCESS_HAS_GAPS 2U
/* A byte that nothing has written is an uninitialized-read. */
#define FOOTHILL_ACCESS_NEEDS_ALL 4U
/* The same, but only in an allocation that a kernel has written to. */
#define FOOTHILL_ACCESS_NEEDS_OUTPUT 8U

typedef struct foothillAccess {
  const void* address; /* in device memory */
  size_t bytes;
  uint32_t flags;
} foothillAccess;

/* For work that the host does in place of a kernel, straight in device memory. It waits for the
 * stream's earlier tasks, and fails as a synchronise call does. The caller then does the work,
 * which the checks take for a task of that stream, called `name`. */
aclError foothillBeginHostTask(const char* name, const foothillAccess* accesses, size_t count,
                               aclrtStream stream);

/* As aclrtEventGetTimestamp, in the time of the estimates. A kernel counts only if a claim asks for
 * estimates as it starts. A host task counts as long as a device needs to move its bytes. */
aclError foothillGetEventEstimate(aclrtEvent event, double* microseconds);

ACL_END_DECLARATIONS
