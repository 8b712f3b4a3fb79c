// The running sums of each row, by SIMT threads. A block takes a row, one element for each thread
// at a time. Shuffles sum within a warp, and shared memory carries the warps' totals.
#include "simt_api/asc_simt.h"

constexpr uint32_t kThreads = 256;
constexpr uint32_t kWarps = kThreads / 32;

/// The sum of this lane's value and those of the lanes before it.
__aicore__ inline int32_t SumUpToLane(int32_t value) {
  for (int32_t distance = 1; distance < warpSize; distance *= 2) {
    const int32_t earlier = asc_shfl_up(value, distance);
    if (laneid() >= distance) value += earlier;
  }
  return value;
}

extern "C" __global__ __launch_bounds__(kThreads) void running_sum(int32_t* x, int32_t* y,
                                                                   uint32_t columns) {
  __ubuf__ int32_t totals[kWarps];
  const uint32_t warp = threadIdx.x / warpSize;
  const uint32_t row = blockIdx.x * columns;
  int32_t carried = 0;

  // Threads past the row's end stay in the loop, since a barrier needs them all.
  for (uint32_t first = 0; first < columns; first += kThreads) {
    const uint32_t column = first + threadIdx.x;
    const int32_t inWarp = SumUpToLane(column < columns ? x[row + column] : 0);
    if (laneid() == warpSize - 1) totals[warp] = inWarp;
    asc_syncthreads();

    if (threadIdx.x < kWarps) totals[threadIdx.x] = SumUpToLane(totals[threadIdx.x]);
    asc_syncthreads();

    if (column < columns) y[row + column] = carried + inWarp + (warp == 0 ? 0 : totals[warp - 1]);
    carried += totals[kWarps - 1];
    // The next round overwrites the totals.
    asc_syncthreads();
  }
}

void running_sum_do(void* stream, uint8_t* x, uint8_t* y, uint32_t rows, uint32_t columns) {
  running_sum<<<rows, kThreads, 0, stream>>>(reinterpret_cast<int32_t*>(x),
                                             reinterpret_cast<int32_t*>(y), columns);
}
