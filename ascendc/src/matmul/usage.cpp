#include "matmul/usage.h"

#include <map>
#include <utility>

#include "matmul/halves.h"

namespace foothill::matmul {
namespace {

using namespace device;
using isa::Position;

/// Where the objects of one core stand in their order of calls.
struct Protocol : CoreState {
  /// For each object that gives notices: the waits that it has announced and not yet made.
  std::map<const Object*, uint32_t> announcedWaits;
  /// The object that computed last, until its End.
  const Object* unended = nullptr;
  Site computedAt;
};

void complain(const Call& call, Kind kind, const char* opening, const Complaints& complaints) {
  for (const auto& [harm, text] : complaints) {
    if (harm == Harm::Fault) call.fault(kind, "{} {}", opening, text);
    const Finding finding = call.finding(kind, "{} {}", opening, text);
    call.core().report(harm == Harm::NoneKnown ? tolerated(finding) : finding);
  }
}

void complainOfTiling(const Call& call, const Complaints& complaints) {
  complain(call, Kind::BadParameter, "got a tiling in which", complaints);
}

void complainOfForms(const Call& call, const Object& object, std::initializer_list<FormUse> uses) {
  complain(call, Kind::UnsupportedOnSoc, "uses",
           checkForms(call.family(), object.type->a.element, uses));
}

void checkTransposition(const Call& call, const char* name, const MatrixType& type,
                        bool transposed) {
  if (!transposed || type.mayTranspose) return;
  const Finding finding = call.finding(
      Kind::BadParameter,
      "transposes '{}', whose MatmulType has no ISTRANS; set its fourth argument to true", name);
  // The vendor's own kernels choose at run time whether to transpose such a matrix of 16-bit reals.
  call.core().report(bitsOf(type.element) == 16 ? tolerated(finding) : finding);
}

void checkLocalWorkspace(const Call& call, const Object& object) {
  if (!call.family().matmulNeedsLocalWorkspace || object.localWorkspace.isSet()) return;
  const Description& type = *object.type;
  const bool hasNd = type.a.format == CubeFormat::ND || type.b.format == CubeFormat::ND ||
                     type.c.format == CubeFormat::ND;
  const bool movesBias = object.bias.isSet() && type.bias.position != Position::VECCALC;
  if (!hasNd && !movesBias && type.c.position != Position::GM) return;
  call.warn(Kind::BadParameter,
            "has no local workspace, which {} needs for a matrix in ND, a C in GM or a bias; call "
            "SetLocalWorkspace first",
            call.core().chip().name);
}

void checkScaledInit(const Call& call, const Object& object) {
  const Description& type = *object.type;
  const MatmulConfig& config = type.config;
  if (!config.doNorm && !config.doMultiDataLoad) {
    call.report(Kind::BadParameter, "takes scales only with the templates Norm and MDL");
  }
  if (config.enableMixDualMaster) {
    call.report(Kind::BadParameter, "takes no scales with enableMixDualMaster");
  }
  for (const MatrixType& matrix : {type.a, type.b, type.c}) {
    if (matrix.format != CubeFormat::COLUMN_MAJOR) continue;
    call.report(Kind::BadParameter, "takes no matrix in the format COLUMN_MAJOR with scales");
  }
  complainOfTiling(call, checkScaledTiling(object.tiling, config.doMultiDataLoad));
}

void checkSplitInit(const Call& call, const Object& object) {
  const Description& type = *object.type;
  const TCubeTiling& tiling = object.tiling;
  if (!call.family().matmulStoresIntoUb) {
    call.report(Kind::UnsupportedOnSoc, "cannot split a result between vector cores on {}",
                call.core().chip().name);
  }
  if (!isInUb(type.c) || !type.a.sharedInBlock || !type.b.sharedInBlock) {
    call.fault(Kind::BadParameter,
               "splits a result only if C is in UB, and A and B both have IBSHARE");
  }
  if (!Halving(call, type).isSplit()) {
    call.fault(Kind::BadParameter,
               "splits a result only in a mixed kernel with two vector cores for each cube core");
  }
  const bool isOneBlock = tiling.singleCoreM <= tiling.baseM &&
                          tiling.singleCoreN <= tiling.baseN && tiling.singleCoreK <= tiling.baseK;
  if (type.policy == Policy::SplitColumns && !isOneBlock) {
    call.report(Kind::BadParameter,
                "needs a core's share to be one base block for SplitNMatmulPolicy");
  }
}

void checkTurn(const Call& call, const Object& object) {
  auto& protocol = call.core().state<Protocol>();
  if (!protocol.announcedWaits.contains(&object)) return;
  const Object* before = protocol.unended;
  // One that is still to be waited for cannot have ended.
  if (before != nullptr && before != &object && protocol.announcedWaits.at(before) == 0) {
    Finding finding =
        call.finding(Kind::BadParameter, "starts while another Matmul object holds the cube unit");
    finding.notes.push_back({protocol.computedAt, "that object computed here; call its End first"});
    call.core().report(tolerated(std::move(finding)));
  }
  protocol.unended = object.type->config.enableEnd ? &object : nullptr;
  protocol.computedAt = call.site();
}

}  // namespace

void notify(Object& object, Notice notice) {
  auto& protocol = Core::current().state<Protocol>();
  uint32_t& waits = protocol.announcedWaits[&object];
  if (notice == Notice::WillWait) {
    ++waits;
    return;
  }
  if (notice == Notice::Initialised) waits = 0;
  if (protocol.unended == &object) protocol.unended = nullptr;
}

void checkInit(const Call& call, const Object& object, bool hasBias) {
  const Description& type = *object.type;
  const Chip& chip = call.core().chip();
  const Matrices matrices{type.a, type.b, type.c, type.bias};
  complain(call, Kind::UnsupportedOnSoc, "uses", checkMatrices(chip.family, matrices, hasBias));
  TCubeTiling tiling = object.tiling;
  if (!hasBias) tiling.isBias = 0;
  const Memories memories{chip.capacity(Space::L1), chip.capacity(Space::L0A),
                          chip.capacity(Space::L0B), chip.capacity(Space::L0C)};
  complainOfTiling(call, checkTiling(tiling, {matrices, memories, chip.capacity(Space::BiasTable),
                                              coresOf(chip), type.config.doMultiDataLoad}));
  if (type.policy == Policy::WithScales) checkScaledInit(call, object);
  if (type.policy == Policy::SplitRows || type.policy == Policy::SplitColumns) {
    checkSplitInit(call, object);
  }
}

void checkProduct(const Call& call, const Object& object) {
  const Description& type = *object.type;
  checkTurn(call, object);
  checkTransposition(call, "a", type.a, object.transposeA);
  checkTransposition(call, "b", type.b, object.transposeB);
  complainOfTiling(call, checkTransposedTiling(object.tiling, type.a.element, object.transposeA,
                                               object.transposeB));
  const bool hasScalar =
      object.a.kind == Location::Kind::Scalar || object.b.kind == Location::Kind::Scalar;
  complainOfForms(call, object,
                  {{object.transposeA, forms::kMatmulTransposedA, "a transposed A"},
                   {hasScalar, forms::kMatmulScalarInput, "a scalar in place of a matrix"},
                   {object.hf32, forms::kMatmulHf32, "SetHF32"}});
  if (object.hf32 && type.served && call.family().splitCores) {
    call.warn(Kind::BadParameter,
              "follows SetHF32, which is only for a cube core that works alone; define "
              "ASCENDC_CUBE_ONLY");
  }
  checkLocalWorkspace(call, object);
}

void checkPartialSum(const Call& call, const Object& object) {
  complainOfForms(call, object, {{true, forms::kMatmulPartialSum, "enPartialSum"}});
  const TCubeTiling& tiling = object.tiling;
  if (tiling.singleCoreM <= tiling.baseM && tiling.singleCoreN <= tiling.baseN) return;
  call.warn(Kind::BadParameter,
            "got enPartialSum, which needs C to be one base block, but C is {} by {} and a block "
            "{} by {}",
            tiling.singleCoreM, tiling.singleCoreN, tiling.baseM, tiling.baseN);
}

void checkBatch(const Call& call, const Object& object, bool splitsResult) {
  const Description& type = *object.type;
  const MatmulConfig& config = type.config;
  if (type.policy == Policy::WithScales || splitsResult) {
    call.fault(Kind::BadParameter, "takes no scales, and splits no result between vector cores");
  }
  if (type.a.layout == LayoutMode::NONE) {
    call.report(Kind::BadParameter, "needs a LayoutMode in the MatmulType of 'a' and 'b'");
  } else if (type.a.layout != type.b.layout) {
    call.warn(Kind::BadParameter, "needs one LayoutMode in the MatmulType of 'a' and 'b'");
  }
  if (config.doMultiDataLoad || config.doSpecialMDL || config.doBasicBlock) {
    call.warn(Kind::BadParameter, "is only for the Norm template; use CFG_NORM");
  }
  const bool hasAxes = type.a.layout != LayoutMode::NONE && type.a.layout != LayoutMode::NORMAL;
  complainOfForms(call, object, {{hasAxes, forms::kMatmulBatchAxes, "a layout other than NORMAL"}});
}

void checkOutput(const Call& call, const Object& object, const Output& output) {
  complainOfForms(call, object,
                  {{output.sequential, forms::kMatmulSequential, "enSequentialWrite"}});
  const MatrixType& c = object.type->c;
  const Policy policy = object.type->policy;
  const bool isForUb = isInUb(c) && output.target.kind == Location::Kind::Local;
  if (!isForUb && (policy == Policy::SplitRows || policy == Policy::SplitColumns)) {
    call.fault(Kind::BadParameter, "splits a result between vector cores only into their UB");
  }
  if (call.family().matmulStoresIntoUb && isForUb && c.format == CubeFormat::ND &&
      object.tiling.singleCoreN % fractalColumns(c.element) != 0) {
    call.warn(Kind::BadParameter,
              "needs rows of a multiple of 32 bytes for an ND C in UB, but singleCoreN = {}; use "
              "ND_ALIGN",
              object.tiling.singleCoreN);
  }
}

void checkWait(const Call& call, const Object& object) {
  auto& announced = call.core().state<Protocol>().announcedWaits;
  const auto waits = announced.find(&object);
  if (waits == announced.end()) return;
  if (waits->second != 0) {
    --waits->second;
    return;
  }
  call.report(Kind::BadParameter,
              "waits for a signal that no call asked for, so a device hangs; pass true as "
              "waitIterateAll of IterateAll, or as waitIterateBatch of IterateBatch");
}

}  // namespace foothill::matmul
