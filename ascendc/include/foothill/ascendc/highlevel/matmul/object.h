// A Matmul object as the library sees it, and the calls that work on one.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/tensor.h"
#include "foothill/ascendc/highlevel/matmul/config.h"

namespace foothill::matmul {

using isa::ElementType;
using isa::Site;

using StoreCallback = void (*)(const void* gm, const AscendC::LocalTensor<int8_t>& co1Local,
                               const void* params, uint64_t tilingPtr, uint64_t dataPtr);
using LoadCallback = void (*)(const AscendC::LocalTensor<int8_t>& l1Local, const void* gm, int row,
                              int column, int rows, int columns, uint64_t tilingPtr,
                              uint64_t dataPtr);

/// What a `StoreCallback` gets as `params`.
struct DataCopyOutParams {
  uint16_t cBurstNum;  ///< columns of fractals
  uint16_t burstLen;   ///< 32-byte blocks in one of them
  uint16_t srcStride;  ///< blocks from its end to the next
  uint32_t dstStride;  ///< elements from row to row; for NZ, blocks from one's end to the next
  uint16_t oriNSize;
  bool enUnitFlag;
  uint64_t quantScalar;
  uint64_t cbufWorkspaceAddr;
};

struct MatrixType {
  isa::Position position;
  CubeFormat format;
  ElementType element;
  bool mayTranspose;
  LayoutMode layout;
  bool sharedInBlock;
  bool sparse;
};

enum class Policy : uint8_t {
  Plain,
  UpperTriangle,  ///< only those base blocks of C are computed
  LowerTriangle,
  WithScales,
  SplitRows,  ///< each of two vector cores gets half of each base block
  SplitColumns,
};

/// All that the template arguments say.
struct Description {
  /// Whether vector cores make the calls, and their cube core does the work.
  bool served;
  MatrixType a, b, c, bias;
  MatmulConfig config;
  const TCubeTiling* constants;  ///< may be null
  Policy policy;
  StoreCallback storeC;
  LoadCallback loadA, loadB;
};

/// Where the kernel keeps an operand.
struct Location {
  enum class Kind : uint8_t { Unset, Global, Local, Scalar };

  Location() = default;
  template <class T>
  Location(const AscendC::GlobalTensor<T>& tensor) : kind(Kind::Global), global(tensor.address_) {}
  template <class T>
  Location(const AscendC::LocalTensor<T>& tensor) : kind(Kind::Local), local(tensor.address_) {}

  static Location ofAddress(const void* address) {
    Location location;
    location.kind = Kind::Global;
    location.global = address;
    return location;
  }
  static Location ofScalar(uint64_t bits) {
    Location location;
    location.kind = Kind::Scalar;
    location.scalar = bits;
    return location;
  }

  bool isSet() const { return kind != Kind::Unset; }

  Kind kind = Kind::Unset;
  const void* global = nullptr;
  isa::LocalAddress local;
  uint64_t scalar = 0;
};

struct Batches {
  uint32_t a = 0;  ///< with `b`, zero for what the tiling says
  uint32_t b = 0;
  uint32_t strideA = 0;  ///< elements from matrix to matrix, or zero for what the layout says
  uint32_t strideB = 0;
  bool partialSum = false;
};

/// The scales of A, or of B.
struct InputScales {
  Location place;
  CubeFormat format = CubeFormat::ND;
  bool mayTranspose = false;
  bool transposed = false;
};

struct Object {
  const Description* type = nullptr;
  bool hasTiling = false;
  /// SetOrgShape and SetTail change this copy.
  TCubeTiling tiling;
  int32_t widthOfC = 0;  ///< zero for the width of B
  Location a, b, bias;
  bool transposeA = false;
  bool transposeB = false;
  Location scales, sparseIndex, antiQuantOffset, antiQuantScale;
  Location workspace, localWorkspace;
  Batches batches;
  bool hf32 = false;
  bool hf32TiesAway = false;
  uint64_t tilingPtr = 0;
  uint64_t dataPtr = 0;
  /// The base block that Iterate computes next.
  uint32_t nextBlock = 0;
  /// Read only with `Policy::WithScales`: the objects of older programs end before these.
  InputScales scalesOfA, scalesOfB;
};

struct Output {
  Location target;
  uint8_t atomic;
  bool sequential;
  bool sync;
};

/// What the kernel did that the descriptor does not show. The order of calls is checked only for
/// an object that gave `Initialised`: programs from before these notices give none.
enum class Notice : uint8_t { Initialised, WillWait, Ended };

void notify(Object& object, Notice notice);

/// `tiling` may be null if the type has constants.
void initialise(Object& object, const TCubeTiling* tiling, Site at);
bool iterate(Object& object, bool sync, bool partialSum, Site at);
bool iterateInto(Object& object, const isa::LocalAddress& l0c, bool partialSum, Site at);
/// `alsoTo` is in UB, and may be unset.
void getBlock(Object& object, const Output& output, const Location& alsoTo, Site at);
/// The address of the next result in the workspace, once it is there.
void* takeFromWorkspace(Object& object, Site at);
void iterateAll(Object& object, const Output& output, bool onlyPairsUp, Site at);
void iterateBatch(Object& object, const Output& output, const Batches& batches, Site at);
void iterateBatches(Object& object, const Output& output, const Batches& batches, uint32_t count,
                    Site at);
void waitForCube(Object& object, Site at);
void waitForBlock(Object& object, Site at);

/// The time during which a cube core serves its vector cores.
class Service {
 public:
  /// On the cube core, this returns once the vector cores are done.
  Service(const Description& type, uint32_t objects, bool hasCallbacks, const void* workspace,
          Site at);
  ~Service();
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;

  /// Whether this core was the server, and so skips the rest of the function.
  bool isOver() const { return isOver_; }

 private:
  bool isOver_ = false;
  bool isClient_ = false;
};

}  // namespace foothill::matmul
