// C = A * B + bias. The methods only fill in a descriptor, and the library does the work.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/identity.h"
#include "foothill/ascendc/basic/pipe.h"
#include "foothill/ascendc/highlevel/matmul/types.h"

namespace AscendC {
namespace detail {

template <class Type>
constexpr mm::MatrixType describeMatrix() {
  return {Type::pos,     Type::format,  kElementType<typename Type::T>, Type::isTrans, Type::layout,
          Type::ibShare, Type::isSparse};
}

constexpr MatmulConfig configOf(const MatmulConfig& config) { return config; }
constexpr MatmulConfig configOf(const MatmulApiStaticTiling& fixed) { return fixed.cfg; }
constexpr const TCubeTiling* constantsOf(const MatmulConfig& /*config*/) { return nullptr; }
constexpr const TCubeTiling* constantsOf(const MatmulApiStaticTiling& fixed) { return &fixed; }

template <bool served, class A, class B, class C, class Bias, const auto& config, class Callbacks,
          class Policy>
class MatmulObject {
 public:
  using SrcT = typename A::T;
  using SrcAT = typename A::T;
  using SrcBT = typename B::T;
  using DstT = typename C::T;
  using BiasT = typename Bias::T;
  using ScaleT = detail::fp8_e8m0_t;

  static constexpr mm::Description kDescription{served,
                                                describeMatrix<A>(),
                                                describeMatrix<B>(),
                                                describeMatrix<C>(),
                                                describeMatrix<Bias>(),
                                                configOf(config),
                                                constantsOf(config),
                                                Policy::kPolicy,
                                                Callbacks::DataCopyOut,
                                                Callbacks::CopyA1,
                                                Callbacks::CopyB1};

  MatmulObject() {
    typeOn<Unit::Cube, SrcT>();
    if constexpr (served) typeOn<Unit::Vector, SrcT>();
    object_.type = &kDescription;
  }

  void Init(const TCubeTiling* cubeTiling, TPipe* /*pipe*/ = nullptr, FOOTHILL_AT) {
    mm::initialise(object_, cubeTiling, at);
    mm::notify(object_, mm::Notice::Initialised);
  }
  void End() {
    object_.nextBlock = 0;
    mm::notify(object_, mm::Notice::Ended);
  }

  void SetSubBlockIdx(uint8_t index) { subBlock_ = index; }
  uint8_t GetSubBlockIdx() const {
    return subBlock_ < 0 ? static_cast<uint8_t>(subBlockIndex()) : static_cast<uint8_t>(subBlock_);
  }

  void SetOrgShape(int m, int n, int k) { SetOrgShape(m, n, k, k); }
  void SetOrgShape(int m, int n, int ka, int kb, int widthOfC = 0) {
    object_.tiling.M = m;
    object_.tiling.N = n;
    object_.tiling.Ka = ka;
    object_.tiling.Kb = kb;
    object_.widthOfC = widthOfC;
  }
  void SetSingleShape(int m, int n, int k) { SetTail(m, n, k); }
  void SetTail(int m = -1, int n = -1, int k = -1) {
    if (m != -1) object_.tiling.singleCoreM = m;
    if (n != -1) object_.tiling.singleCoreN = n;
    if (k != -1) object_.tiling.singleCoreK = k;
    object_.nextBlock = 0;
  }

  void SetTensorA(const GlobalTensor<SrcAT>& a, bool transpose = false) { setA(a, transpose); }
  void SetTensorA(const LocalTensor<SrcAT>& a, bool transpose = false) { setA(a, transpose); }
  void SetTensorA(SrcAT a) { setA(mm::Location::ofScalar(scalarBits(a)), false); }
  void SetTensorB(const GlobalTensor<SrcBT>& b, bool transpose = false) { setB(b, transpose); }
  void SetTensorB(const LocalTensor<SrcBT>& b, bool transpose = false) { setB(b, transpose); }
  void SetTensorB(SrcBT b) { setB(mm::Location::ofScalar(scalarBits(b)), false); }
  void SetTensorScaleA(const GlobalTensor<ScaleT>& scales, bool transpose = false) {
    object_.scalesOfA = scalesOf<A>(scales, transpose);
  }
  void SetTensorScaleA(const LocalTensor<ScaleT>& scales, bool transpose = false) {
    object_.scalesOfA = scalesOf<A>(scales, transpose);
  }
  void SetTensorScaleB(const GlobalTensor<ScaleT>& scales, bool transpose = true) {
    object_.scalesOfB = scalesOf<B>(scales, transpose);
  }
  void SetTensorScaleB(const LocalTensor<ScaleT>& scales, bool transpose = true) {
    object_.scalesOfB = scalesOf<B>(scales, transpose);
  }
  void SetSparseIndex(const GlobalTensor<uint8_t>& index) { object_.sparseIndex = index; }

  void SetBias(const GlobalTensor<BiasT>& bias) { object_.bias = bias; }
  void SetBias(const LocalTensor<BiasT>& bias) { object_.bias = bias; }
  void DisableBias() { object_.bias = {}; }
  void ClearBias() { DisableBias(); }

  void SetQuantScalar(uint64_t scale) { object_.scales = mm::Location::ofScalar(scale); }
  void SetQuantVector(const GlobalTensor<uint64_t>& scales) { object_.scales = scales; }
  void SetQuantVector(const LocalTensor<uint64_t>& scales) { object_.scales = scales; }
  void SetAntiQuantScalar(SrcT offset, SrcT scale) {
    object_.antiQuantOffset = mm::Location::ofScalar(scalarBits(offset));
    object_.antiQuantScale = mm::Location::ofScalar(scalarBits(scale));
  }
  void SetAntiQuantVector(const LocalTensor<SrcT>& offsets, const LocalTensor<SrcT>& scales) {
    object_.antiQuantOffset = offsets;
    object_.antiQuantScale = scales;
  }

  void SetHF32(bool enabled = false, int32_t transMode = 0) {
    object_.hf32 = enabled;
    object_.hf32TiesAway = transMode == 1;
  }
  void SetBatchNum(int32_t batchA, int32_t batchB) {
    object_.batches = {static_cast<uint32_t>(batchA), static_cast<uint32_t>(batchB)};
  }
  void SetUserDefInfo(uint64_t tilingPtr) { object_.tilingPtr = tilingPtr; }
  void SetSelfDefineData(uint64_t dataPtr) { object_.dataPtr = dataPtr; }

  template <class T>
  void SetWorkspace(const GlobalTensor<T>& workspace) {
    object_.workspace = workspace;
  }
  /// As for a GlobalTensor, the bounds are those of the allocation.
  template <class T>
  void SetWorkspace(const T* workspace, int /*size*/) {
    object_.workspace = mm::Location::ofAddress(workspace);
  }
  void SetLocalWorkspace(const LocalTensor<uint8_t>& buffer) { object_.localWorkspace = buffer; }

  template <bool sync = true>
  bool Iterate(bool partialSum = false, FOOTHILL_AT) {
    return mm::iterate(object_, sync, partialSum, at);
  }
  template <bool sync = true, class T>
  bool Iterate(bool partialSum, const LocalTensor<T>& l0c, FOOTHILL_AT) {
    return mm::iterateInto(object_, l0c.address_, partialSum, at);
  }

  template <bool sync = true>
  void GetTensorC(const LocalTensor<DstT>& c, uint8_t atomic = 0, bool sequential = false,
                  FOOTHILL_AT) {
    mm::getBlock(object_, {c, atomic, sequential, sync}, {}, at);
  }
  template <bool sync = true>
  void GetTensorC(const GlobalTensor<DstT>& c, uint8_t atomic = 0, bool sequential = false,
                  FOOTHILL_AT) {
    mm::getBlock(object_, {c, atomic, sequential, sync}, {}, at);
  }
  template <bool sync = true>
  void GetTensorC(const GlobalTensor<DstT>& c, const LocalTensor<DstT>& copy, uint8_t atomic = 0,
                  bool sequential = false, FOOTHILL_AT) {
    mm::getBlock(object_, {c, atomic, sequential, sync}, copy, at);
  }
  template <bool sync = true>
  GlobalTensor<DstT> GetTensorC(uint8_t /*atomic*/ = 0, bool /*sequential*/ = false, FOOTHILL_AT) {
    GlobalTensor<DstT> result;
    result.SetGlobalBuffer(static_cast<DstT*>(mm::takeFromWorkspace(object_, at)));
    return result;
  }
  void AsyncGetTensorC(const LocalTensor<DstT>& c, FOOTHILL_AT) {
    GetTensorC<false>(c, 0, true, at);
  }
  void WaitGetTensorC(FOOTHILL_AT) { mm::waitForBlock(object_, at); }

  template <bool sync = true>
  void IterateAll(const GlobalTensor<DstT>& c, uint8_t atomic = 0, bool sequential = false,
                  bool willWait = false, bool fakeMsg = false, FOOTHILL_AT) {
    mm::iterateAll(object_, {c, atomic, sequential, sync}, fakeMsg, at);
    if (willWait) mm::notify(object_, mm::Notice::WillWait);
  }
  template <bool sync = true>
  void IterateAll(const LocalTensor<DstT>& c, uint8_t atomic = 0, FOOTHILL_AT) {
    mm::iterateAll(object_, {c, atomic, false, sync}, false, at);
  }
  void WaitIterateAll(FOOTHILL_AT) { mm::waitForCube(object_, at); }

  /// After `c`, a mixed kernel passes the batches of A and B. A cube core that works alone passes
  /// enPartialSum and enAtomic there, and takes the batches from SetBatchNum or the tiling.
  template <bool sync = true, bool willWait = false, template <class> class Tensor>
  void IterateBatch(const Tensor<DstT>& c, uint32_t first, uint32_t second, bool sequential,
                    uint32_t strideA = 0, uint32_t strideB = 0, uint32_t /*strideC*/ = 0,
                    bool partialSum = false, uint8_t atomic = 0, FOOTHILL_AT) {
    mm::Batches batches{first, second, strideA, strideB, partialSum};
    if constexpr (!served) {
      batches = {object_.batches.a, object_.batches.b, strideA, strideB, first != 0};
      atomic = static_cast<uint8_t>(second);
    }
    mm::iterateBatch(object_, {c, atomic, sequential, sync}, batches, at);
    if (willWait) mm::notify(object_, mm::Notice::WillWait);
  }
  template <bool sync = true, bool willWait = false>
  void IterateNBatch(uint32_t count, uint32_t batchA, uint32_t batchB, bool sequential,
                     uint32_t strideA = 0, uint32_t strideB = 0, uint32_t /*strideC*/ = 0,
                     FOOTHILL_AT) {
    mm::iterateBatches(object_, {object_.workspace, 0, sequential, sync},
                       {batchA, batchB, strideA, strideB}, count, at);
    if (willWait) mm::notify(object_, mm::Notice::WillWait);
  }
  void WaitIterateBatch(FOOTHILL_AT) { mm::waitForCube(object_, at); }

  /// IterateNBatch has fixed the size of each result already.
  template <bool sync = true>
  GlobalTensor<DstT> GetBatchTensorC(uint32_t /*batchA*/, uint32_t /*batchB*/,
                                     bool sequential = false, FOOTHILL_AT) {
    return GetTensorC<sync>(0, sequential, at);
  }
  template <bool sync = true>
  void GetBatchTensorC(const LocalTensor<DstT>& c, uint32_t /*batchA*/, uint32_t /*batchB*/,
                       bool sequential = false, FOOTHILL_AT) {
    GetTensorC<sync>(c, 0, sequential, at);
  }
  template <bool sync = true>
  GlobalTensor<DstT> GetBatchC(uint32_t batchA, uint32_t batchB, bool sequential = false,
                               FOOTHILL_AT) {
    return GetBatchTensorC<sync>(batchA, batchB, sequential, at);
  }
  template <bool sync = true>
  void GetBatchC(const LocalTensor<DstT>& c, uint32_t batchA, uint32_t batchB,
                 bool sequential = false, FOOTHILL_AT) {
    GetBatchTensorC<sync>(c, batchA, batchB, sequential, at);
  }

 private:
  template <class Input>
  static mm::InputScales scalesOf(const mm::Location& place, bool transpose) {
    static_assert(kHasScales<Input> && Policy::kPolicy == mm::Policy::WithScales,
                  "scales need a MatmulTypeWithScale, and the policy MatmulWithScalePolicy");
    return {place, Input::scaleFormat, Input::isScaleTrans, transpose};
  }

  void setA(const mm::Location& a, bool transpose) {
    object_.a = a;
    object_.transposeA = transpose;
    object_.nextBlock = 0;
  }
  void setB(const mm::Location& b, bool transpose) {
    object_.b = b;
    object_.transposeB = transpose;
    object_.nextBlock = 0;
  }

  mm::Object object_;
  int subBlock_ = -1;
};

/// What the objects of one REGIST_MATMUL_OBJ have in common.
struct Registration {
  const mm::Description* type = nullptr;
  uint32_t objects = 0;
  bool hasCallbacks = false;

  /// Without a tiling, the kernel calls Init later.
  template <class Object>
  void add(Site /*at*/, Object& /*object*/) {
    type = &Object::kDescription;
    ++objects;
    hasCallbacks |= type->storeC != nullptr || type->loadA != nullptr || type->loadB != nullptr;
  }
  template <class Object, class... Others>
  void add(Site at, Object& object, const TCubeTiling* cubeTiling, Others&&... others) {
    add(at, object);
    if (cubeTiling != nullptr || type->constants != nullptr) object.Init(cubeTiling, nullptr, at);
    if constexpr (sizeof...(others) != 0) add(at, others...);
  }
};

template <class... Arguments>
mm::Service registerMatmuls(Site at, TPipe* /*pipe*/, const void* workspace,
                            Arguments&&... objectsAndTilings) {
  Registration all;
  all.add(at, objectsAndTilings...);
  return {*all.type, all.objects, all.hasCallbacks, workspace, at};
}

// Not inline: one file of a program may define the macro, and another not.
#if defined(ASCENDC_CUBE_ONLY) || defined(FOOTHILL_UNIFIED_CORES)
constexpr bool kCubeServes = false;
#define FOOTHILL_RETURN_AFTER(service) static_cast<void>(service)
#else
constexpr bool kCubeServes = ::AscendC::detail::kFamily.splitCores;
#define FOOTHILL_RETURN_AFTER(service) \
  if ((service).isOver()) return
#endif

}  // namespace detail

/// For code that runs on the core with the cube unit.
template <class A, class B, class C, class Bias = C, const auto& MM_CFG = CFG_NORM,
          class Callbacks = MatmulCallBackFunc<>, MATMUL_POLICY_DEFAULT_OF(MatmulPolicy)>
using MatmulImpl =
    detail::MatmulObject<false, A, B, C, Bias, MM_CFG, Callbacks, MATMUL_POLICY<MM_CFG>>;

template <class A, class B, class C, class Bias = C, const auto& MM_CFG = CFG_NORM,
          class Callbacks = MatmulCallBackFunc<>, MATMUL_POLICY_DEFAULT_OF(MatmulPolicy)>
using Matmul = detail::MatmulObject<detail::kCubeServes, A, B, C, Bias, MM_CFG, Callbacks,
                                    MATMUL_POLICY<MM_CFG>>;

}  // namespace AscendC

/// The namespace's name before 2025.
namespace matmul {
using namespace AscendC;
}

/// Initialises Matmul objects, each followed by its tiling. In a mixed kernel, the cube core then
/// serves the vector cores until they leave the enclosing block, and returns from the function.
#define REGIST_MATMUL_OBJ(pipe, workspace, ...)                                                 \
  const ::foothill::matmul::Service foothillMatmulService = ::AscendC::detail::registerMatmuls( \
      ::foothill::isa::Site::here(), pipe, workspace, __VA_ARGS__);                             \
  FOOTHILL_RETURN_AFTER(foothillMatmulService)
