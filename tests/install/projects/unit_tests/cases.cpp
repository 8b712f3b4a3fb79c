// Each test's suite says whether it must pass or fail.
#include "foothill/kernel_test.h"
#include "kernel_operator.h"

using namespace AscendC;

namespace {

enum class Flaw { None, Misaligned, Hazard, Leak, EndlessWait };

// Returns what fresh on-chip memory holds, plus one.
float runKernel(Flaw flaw) {
  float result[8] = {};
  GlobalTensor<float> out;
  out.SetGlobalBuffer(result);
  TPipe pipe;
  TQue<TPosition::VECOUT, 1> queue;
  pipe.InitBuffer(queue, 1, 64);
  const LocalTensor<float> tile = queue.AllocTensor<float>();
  Adds(tile, tile[flaw == Flaw::Misaligned ? 1 : 0], 1.0F, 8);
  if (flaw != Flaw::Hazard) PipeBarrier<PIPE_ALL>();
  DataCopy(out, tile, 8);
  if (flaw != Flaw::Leak) queue.FreeTensor(tile);
  if (flaw == Flaw::EndlessWait) WaitFlag<HardEvent::MTE2_V>(0);
  return result[7];
}

TEST(Fails, AfterAFault) { runKernel(Flaw::Misaligned); }
TEST(Fails, AfterAHazard) { runKernel(Flaw::Hazard); }
TEST(Fails, AfterAWaitThatNothingEnds) { runKernel(Flaw::EndlessWait); }
TEST(Fails, WithoutTheExpectedFinding) { EXPECT_FINDING("leak", runKernel(Flaw::None)); }

TEST(Passes, OnAFreshCore) { EXPECT_EQ(runKernel(Flaw::None), 1.0F); }
TEST(Passes, AfterAWarning) { EXPECT_EQ(runKernel(Flaw::Leak), 1.0F); }
TEST(Passes, WithExpectedFindings) {
  EXPECT_FINDING("misaligned", runKernel(Flaw::Misaligned));
  EXPECT_FINDING("pipe-hazard", runKernel(Flaw::Hazard));
  EXPECT_FINDING("leak", runKernel(Flaw::Leak));
}

}  // namespace
