/* The size of a grid or a block of SIMT threads, or a place in one. C programs use it too. */
#pragma once

struct dim3 {
  unsigned int x, y, z;

#ifdef __cplusplus
  __attribute__((always_inline, artificial)) inline constexpr dim3(unsigned int alongX = 1,
                                                                   unsigned int alongY = 1,
                                                                   unsigned int alongZ = 1)
      : x(alongX), y(alongY), z(alongZ) {}
#endif
};

/* Without a typedef, a C++ program may still have its own global variable of this name. */
#ifndef __cplusplus
typedef struct dim3 dim3;
#endif
