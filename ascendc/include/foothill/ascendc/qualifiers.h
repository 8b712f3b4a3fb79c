// The keywords of Ascend C. To another compiler they mean nothing. To ours they are marks, which
// compiler/language reads; the rewriter defines some in its own way.
#pragma once

#include "foothill/ascendc/plain_printf.h"

#ifdef FOOTHILL_DEVICE_COMPILER
#define FOOTHILL_SIDE(...) __attribute__((annotate(__VA_ARGS__)))
// No attribute of a type that has a name of its own is harmless, so a space is a number of these.
#define FOOTHILL_SPACE(...) __attribute__((__VA_ARGS__))
#else
#define FOOTHILL_SIDE(...)
#define FOOTHILL_SPACE(...)
#endif

#ifdef FOOTHILL_REAL_SPACES
#define __gm__ __attribute__((opencl_global))
#define __ubuf__ __attribute__((opencl_local))
#define __cbuf__ __attribute__((opencl_private))
#endif

// With --enable-simt, all device code is that of threads.
#ifdef FOOTHILL_PURE_SIMT
#define FOOTHILL_DEVICE_SIDE(name) FOOTHILL_SIDE(name) FOOTHILL_SIDE("pure_simt")
#else
#define FOOTHILL_DEVICE_SIDE(name) FOOTHILL_SIDE(name)
#endif

#ifndef __global__
#define __global__ FOOTHILL_DEVICE_SIDE("global")
#endif
#ifndef __aicore__
#define __aicore__ FOOTHILL_DEVICE_SIDE("aicore")
#endif
#ifndef __host__
#define __host__ FOOTHILL_SIDE("host")
#endif
#ifndef __host_aicore__
#define __host_aicore__ FOOTHILL_SIDE("host") FOOTHILL_DEVICE_SIDE("aicore")
#endif
// What the rewriter writes for [aicore] and [host, aicore], in no more characters.
#ifndef __AI__
#define __AI__ FOOTHILL_DEVICE_SIDE("aicore")
#define __HOSTAI__ FOOTHILL_SIDE("host") FOOTHILL_DEVICE_SIDE("aicore")
#endif
#ifndef FOOTHILL_NO_VECTOR_REGISTERS
#ifndef __simd_vf__
#define __simd_vf__ FOOTHILL_SIDE("aicore") FOOTHILL_SIDE("simd_vf")
#endif
#define __simd_callee__ __aicore__ FOOTHILL_SIDE("simd_callee")
#define __callee__ __aicore__ FOOTHILL_SIDE("callee")
#define __no_simd_vf_fusion__
#define __local_mem__ __ubuf__
#ifndef __simt_vf__
#define __simt_vf__ FOOTHILL_SIDE("aicore") FOOTHILL_SIDE("simt_vf")
#define __simt_callee__ FOOTHILL_SIDE("aicore") FOOTHILL_SIDE("simt_callee")
#define __launch_bounds__(...) FOOTHILL_SIDE("launch_bounds", (__VA_ARGS__))
#define __maxnreg__(...) FOOTHILL_SIDE("maxnreg", (__VA_ARGS__))
#endif
#ifndef LAUNCH_BOUND
#define LAUNCH_BOUND(...) __launch_bounds__(__VA_ARGS__)
#endif
#endif
#ifndef __align__
#define __align__(...) __attribute__((aligned(__VA_ARGS__)))
#endif
#ifndef __vector__
#define __vector__
#endif
#ifndef __cube__
#define __cube__
#endif
#ifndef __mix__
#define __mix__(cubes, vectors)
#endif
#ifndef __schedmode__
#define __schedmode__(mode)
#endif
#ifndef __kfc_workspace__
#define __kfc_workspace__
#endif
#ifndef __gm__
#define __gm__ FOOTHILL_SPACE(noderef)
#endif
#ifndef __ubuf__
#define __ubuf__ FOOTHILL_SPACE(noderef, noderef)
#endif
#ifndef __cbuf__
#define __cbuf__ FOOTHILL_SPACE(noderef, noderef, noderef)
#endif
#ifndef __ca__
#define __ca__ FOOTHILL_SPACE(noderef, noderef, noderef, noderef)
#endif
#ifndef __cb__
#define __cb__ FOOTHILL_SPACE(noderef, noderef, noderef, noderef, noderef)
#endif
#ifndef __cc__
#define __cc__ FOOTHILL_SPACE(noderef, noderef, noderef, noderef, noderef, noderef)
#endif
#ifndef __fbuf__
#define __fbuf__
#endif
#ifndef __biasbuf__
#define __biasbuf__
#endif
#ifndef __in_pipe__
#define __in_pipe__(...)
#endif
#ifndef __out_pipe__
#define __out_pipe__(...)
#endif
#ifndef __inout_pipe__
#define __inout_pipe__(...)
#endif
#ifndef KERNEL_TASK_TYPE_DEFAULT
#define KERNEL_TASK_TYPE_DEFAULT(type)
#endif
#ifndef KERNEL_TASK_TYPE
#define KERNEL_TASK_TYPE(key, type)
#endif

// Kernels keep these lines from their form as an operator, where foothill/operator_kernel.h gives
// them a meaning.
#ifndef REGISTER_TILING_DEFAULT
#define REGISTER_TILING_DEFAULT(...)
#endif
#ifndef REGISTER_TILING_FOR_TILINGKEY
#define REGISTER_TILING_FOR_TILINGKEY(condition, ...)
#endif
#ifndef REGISTER_NONE_TILING
#define REGISTER_NONE_TILING
#endif

// A macro, since projects define their own where it is not one.
#ifndef GM_ADDR
#define GM_ADDR __gm__ uint8_t*
#endif

#ifndef likely
#define likely(condition) __builtin_expect(!!(condition), 1)
#endif
#ifndef unlikely
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#endif

#ifndef __forceinline__
#define __forceinline__ __attribute__((always_inline)) inline
#endif

// The device's compiler has half and its kin built in.
#ifdef FOOTHILL_DEVICE_COMPILER
#include "foothill/ascendc/element_names.h"
#endif
