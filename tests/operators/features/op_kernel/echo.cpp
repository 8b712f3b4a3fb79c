#include "kernel_operator.h"

#if ORIG_DTYPE_ABSENT != DT_FLOAT16 || FORMAT_Y != FORMAT_ND
#error "the codes of the combination are wrong"
#endif

template <int unused>
__global__ __aicore__ void echo(GM_ADDR, GM_ADDR, GM_ADDR, GM_ADDR, GM_ADDR, GM_ADDR) {}

extern "C" __global__ __aicore__ void echo(GM_ADDR list, GM_ADDR absent, GM_ADDR known, GM_ADDR y,
                                           GM_ADDR workspace, GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  KERNEL_TASK_TYPE(7, KERNEL_TYPE_MIX_AIC_1_2);
  GET_TILING_DATA(data, tiling);
  GET_TILING_DATA_MEMBER(Outer, last, last, tiling);
  ASSERT(GetBlockNum() == 1);
  if (ASCEND_IS_AIC || AscendC::GetSubBlockIdx() != 0) return;
  auto* out = reinterpret_cast<DTYPE_Y*>(y);
  if (TILING_KEY_IS(7)) {
    *out++ = data.first;
    *out++ = data.inner.triple[2];
    *out++ = data.scale;
    *out++ = data.cube.Kb;
    *out++ = last;
    *out++ = *AscendC::ListTensorDesc(list).GetDataPtr<float>(1);
    *out++ = absent == nullptr && workspace == AscendC::GetUserWorkspace(workspace);
    *out++ = AscendC::GetSubBlockNum();
  }
}
