#include "matmul/planner.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

#include "matmul/rules.h"

namespace foothill::matmul {
namespace {

using namespace catalog;
using device::alignDown;
using device::alignUp;
using matmul_tiling::DataType;
using matmul_tiling::ScheduleType;
using matmul_tiling::TPosition;
using platform_ascendc::SocVersion;

constexpr int64_t kMostBase = 256;
/// The NBuffer33 policy holds this many blocks of A in each direction.
constexpr int32_t kResidentBlocks = 3;
/// Public kernels with scales count on a C of this width staying on one core.
constexpr int32_t kLeastScaledWidth = 128;
/// Moving one element takes about as long as this many multiply-adds.
constexpr double kMoveCost = 64;

void reject(const std::string& complaint) {
  if (!complaint.empty()) throw NoTiling(complaint);
}

ElementType elementOf(DataType type) {
  if (type == DataType::DT_BFLOAT16) return ElementType::BFloat16;
  const TypeInfo* found = std::ranges::find(kElements, static_cast<int>(type), &TypeInfo::number);
  if (found >= kElements + kElementCount) {
    throw NoTiling(fmt::format("Matmul takes no data type {}", static_cast<int>(type)));
  }
  return static_cast<ElementType>(found - kElements);
}

MatrixType typeOf(const TilingRequest::Matrix& matrix) {
  return {matrix.position, static_cast<CubeFormat>(matrix.format), elementOf(matrix.type),
          matrix.transposed};
}

/// A request names only the family.
int32_t mostCoresOf(const Family& family) {
  int32_t most = 0;
  for (const Chip& chip : allChips()) {
    if (&chip.family == &family) most = std::max(most, coresOf(chip));
  }
  return most;
}

/// One of M, N and K.
struct Dimension : TilingRequest::Axis {
  char name;
  int64_t unit;  ///< of a base block
  bool maySplit;

  /// The lengths that a core may get, from the longest down.
  std::vector<int32_t> shares(int32_t cores) const {
    if (single > 0) return {std::min(single, length)};
    const int64_t step = std::lcm(std::lcm(unit, std::max(base, 1)), std::max(singleUnit, 1));
    std::vector<int32_t> found;
    for (int32_t parts = 1; parts <= (maySplit ? cores : 1); ++parts) {
      const int64_t wanted = std::max(blocksIn(length, parts), leastSingle);
      const auto share = static_cast<int32_t>(std::min<int64_t>(alignUp(wanted, step), length));
      if (mostSingle > 0 && share > mostSingle) continue;
      if (found.empty() || share != found.back()) found.push_back(share);
    }
    return found;
  }

  /// The fixed base, or else the longest that `share` can use within `room`.
  int32_t baseFor(int32_t share, int64_t room) const {
    const auto whole = static_cast<int64_t>(alignUp(share, unit));
    if (base > whole && name != 'K') {
      throw NoTiling(fmt::format("base{0} = {1} is more than singleCore{0} = {2} can fill", name,
                                 base, share));
    }
    if (base > 0) return base;
    if (mostBase > 0) room = std::min<int64_t>(room, alignUp(mostBase, unit));
    const auto least = static_cast<int64_t>(alignUp(std::max(leastBase, 1), unit));
    return static_cast<int32_t>(std::min(whole, std::max<int64_t>(least, alignDown(room, unit))));
  }
};

class Planner {
 public:
  explicit Planner(const TilingRequest& request)
      : request_(request),
        tiling_(request.given),
        family_(familyOf(request.platform.socVersion)),
        input_(elementOf(request.a.type)),
        output_(elementOf(request.c.type)) {
    reject(checkTypes(family_, input_, elementOf(request.b.type), output_, hasScales()));
    if (tiling_.isBias != 0 && request.hasBiasType) {
      reject(checkBiasType(family_, input_, elementOf(request.bias.type)));
    }
    if (request.sparse && (input_ != ElementType::Int8 || !request.b.transposed)) {
      reject("a sparse B must be int8_t and transposed");
    }
    // What is on the chip already belongs to one core.
    const bool aIsGlobal = request.a.position == TPosition::GM && !request.a.scalesAreOnChip;
    const bool bIsGlobal = request.b.position == TPosition::GM && !request.b.scalesAreOnChip;
    const int64_t row = std::max(kFractalRows, fractalColumns(input_));
    const int64_t rowOfB =
        request.b.transposed ? kFractalRows : fractalColumns(elementOf(request.b.type));
    m_ = {request.m, 'M', request.a.transposed ? row : kFractalRows, aIsGlobal};
    n_ = {request.n, 'N', std::max<int64_t>({kFractalRows, rowOfB, fractalColumns(output_)}),
          bIsGlobal};
    k_ = {request.k, 'K', request.sparse ? 2 * row : row,
          request.splitsK && aIsGlobal && bIsGlobal};
    if (hasScales()) {
      k_.unit = kDepthPerScalePair;
      if (n_.leastSingle <= 0 && n_.mostSingle <= 0) n_.leastSingle = kLeastScaledWidth;
      tiling_.mxTypePara = kPlainScaleLoads;
    }
    if (m_.base > 0) m_.unit = kFractalRows;
    if (n_.base > 0) n_.unit = std::gcd<int64_t>(n_.unit, std::lcm<int64_t>(n_.base, kFractalRows));
    completeShape(m_, tiling_.M);
    completeShape(n_, tiling_.N);
    completeShape(k_, tiling_.Ka);
    if (tiling_.Kb <= 0) tiling_.Kb = tiling_.Ka;
  }

  PlannedTiling run() {
    spreadOverCores();
    chooseBase();
    const Memories memories{l1ForInputs(), static_cast<int64_t>(request_.platform.l0ASize),
                            static_cast<int64_t>(request_.platform.l0BSize),
                            static_cast<int64_t>(request_.platform.l0CSize)};
    planBuffers(tiling_, bitsOf(input_), memories);
    if (keepsAllOfA()) keepAllOfA();
    tiling_.iterateOrder =
        request_.config.traverse == matmul_tiling::MatrixTraverse::FIRSTN ? 1 : 0;
    std::vector<std::string> broken = brokenRules(memories);
    noteSizes();
    return {tiling_, std::move(broken)};
  }

 private:
  struct Split {
    int32_t m, n, k;
  };

  static void completeShape(Dimension& dimension, int32_t& whole) {
    if (dimension.length <= 0) dimension.length = whole;
    if (whole <= 0) whole = dimension.length;
    if (whole <= 0) reject(fmt::format("neither SetShape nor SetOrgShape gave {}", dimension.name));
  }

  /// Asks what Init and the products will ask, and throws if a broken rule does harm.
  std::vector<std::string> brokenRules(const Memories& memories) const {
    const bool hasBias = tiling_.isBias != 0;
    Matrices matrices{typeOf(request_.a), typeOf(request_.b), typeOf(request_.c), {}};
    matrices.bias.element = sumTypeOf(input_);
    if (hasBias && request_.hasBiasType) matrices.bias = typeOf(request_.bias);
    const bool transposesA = request_.a.transposed;

    std::vector<std::string> broken;
    const auto take = [&](const char* opening, const Complaints& complaints) {
      for (const auto& [harm, text] : complaints) {
        if (harm != Harm::NoneKnown) throw NoTiling(text);
        broken.push_back(opening + text);
      }
    };
    take("uses ", checkMatrices(family_, matrices, hasBias));
    take("uses ",
         checkForms(family_, input_, {{transposesA, forms::kMatmulTransposedA, "a transposed A"}}));
    const char* opening = "gives a tiling in which ";
    take(opening, checkTiling(tiling_, {matrices, memories, request_.biasTableBytes,
                                        mostCoresOf(family_), true}));
    take(opening, checkTransposedTiling(tiling_, input_, transposesA, request_.b.transposed));
    if (hasScales()) take(opening, checkScaledTiling(tiling_, true));

    const auto hasRange = [](const Dimension& axis) {
      return axis.leastBase > 0 || axis.mostBase > 0;
    };
    const std::pair<bool, const char*> ofRequest[] = {
        {request_.splitsK && hasBias, "splits K and has a bias, which each core would add"},
        {request_.splitsK && request_.c.position != TPosition::GM,
         "splits K, which needs C to be in GM"},
        {hasRange(m_) || hasRange(n_) || hasRange(k_),
         "uses SetSplitRange, which a device's library ignores; use SetFixSplit"},
    };
    for (const auto& [isBroken, text] : ofRequest) {
      if (isBroken) broken.emplace_back(text);
    }
    return broken;
  }

  bool hasScales() const { return request_.a.hasScales; }
  bool keepsAllOfA() const { return request_.config.scheduleType == ScheduleType::N_BUFFER_33; }
  bool outputIsInUb() const { return request_.c.position == TPosition::VECIN; }
  /// The older chips have no way from L0C to GM but through UB.
  bool passesThroughUb() const { return !family_.hasFixpipe; }

  int64_t l1ForInputs() const {
    const int64_t scales =
        request_.scalesEachColumn ? tiling_.baseN * int64_t{sizeof(uint64_t)} : 0;
    const int64_t room = static_cast<int64_t>(request_.platform.l1Size) - scales;
    return hasScales() ? l1BesideScales(room, bitsOf(input_)) : room;
  }

  int64_t coresOf(Split split) const {
    return int64_t{blocksIn(m_.length, split.m)} * blocksIn(n_.length, split.n) *
           (request_.splitsK ? blocksIn(k_.length, split.k) : 1);
  }

  /// An estimate of one core's time. Kernels are written against the splits that a device's library
  /// gives, so the penalties favour those that need the least care.
  double costOf(Split split) const {
    const double area = static_cast<double>(split.m) * split.n;
    double cost = (area * split.k) + (kMoveCost * (((1.0 * split.m + split.n) * split.k) + area));
    const bool hasTails =
        m_.length % split.m != 0 || n_.length % split.n != 0 || k_.length % split.k != 0;
    if (hasTails) cost *= 1.5;
    // Mixed kernels launch half as many blocks as there are vector cores.
    if (request_.cores % 2 == 0 && coresOf(split) % 2 != 0) cost *= 1.25;
    // A kernel that takes C block by block often expects a single column of blocks.
    if (outputIsInUb() && split.n > (n_.base > 0 ? n_.base : kMostBase)) cost *= 1.3;
    return cost;
  }

  void spreadOverCores() {
    if (keepsAllOfA() && m_.mostSingle <= 0) {
      m_.mostSingle = kResidentBlocks * (m_.base > 0 ? m_.base : int32_t{kMostBase / 2});
    }
    // A kernel that fixes a core's share may give each core several of them.
    const bool mayExceed = m_.single > 0 || n_.single > 0;
    Split best{};
    std::pair<int64_t, double> lowest(std::numeric_limits<int64_t>::max(), 0);
    const std::vector<int32_t> widths = n_.shares(request_.cores);
    const std::vector<int32_t> heights = m_.shares(request_.cores);
    for (const int32_t k : k_.shares(request_.cores)) {
      for (const int32_t n : widths) {
        for (const int32_t m : heights) {
          const Split split{m, n, k};
          const std::pair rank(std::max<int64_t>(coresOf(split) - request_.cores, 0),
                               costOf(split));
          if (rank >= lowest) continue;
          lowest = rank;
          best = split;
        }
      }
    }
    if (best.m == 0 || (lowest.first != 0 && !mayExceed)) {
      reject(fmt::format("{} cores are too few for the largest share allowed", request_.cores));
    }
    tiling_.usedCoreNum = static_cast<int32_t>(std::min<int64_t>(coresOf(best), request_.cores));
    tiling_.singleCoreM = best.m;
    tiling_.singleCoreN = best.n;
    tiling_.singleCoreK = best.k;
  }

  void chooseBase() {
    const matmul_tiling::PlatformInfo& platform = request_.platform;
    auto area = static_cast<int64_t>(platform.l0CSize / kSumBytes);
    // Half of UB, since a kernel has a buffer for the block and one for what it makes of it.
    if (outputIsInUb() || passesThroughUb()) {
      area = std::min(area, static_cast<int64_t>(platform.ubSize / 2 / kSumBytes));
    }
    const int64_t leastM = m_.base > 0 ? m_.base : m_.unit;
    int64_t widest = std::min(keepsAllOfA() ? kMostBase / 2 : kMostBase, area / leastM);
    if (tiling_.isBias != 0 && request_.biasTableBytes > 0) {
      widest = std::min<int64_t>(widest, request_.biasTableBytes / kSumBytes);
    }
    tiling_.baseN = n_.baseFor(tiling_.singleCoreN, widest);
    tiling_.baseM = m_.baseFor(tiling_.singleCoreM, std::min(kMostBase, area / tiling_.baseN));

    const auto depthIn = [&](uint64_t bytes, int64_t lines) {
      return static_cast<int64_t>(bytes / 2 * 8 / bitsOf(input_)) / lines;
    };
    tiling_.baseK = k_.baseFor(
        tiling_.singleCoreK,
        std::min({depthIn(platform.l0ASize, tiling_.baseM),
                  depthIn(platform.l0BSize, tiling_.baseN),
                  depthIn(platform.l1Size, tiling_.baseM + tiling_.baseN), 8 * kMostBase}));
  }

  void keepAllOfA() {
    tiling_.stepM = blocksIn(tiling_.singleCoreM, tiling_.baseM);
    tiling_.stepKa = tiling_.stepKb = blocksIn(tiling_.singleCoreK, tiling_.baseK);
    if (std::max(tiling_.stepM, tiling_.stepKa) > kResidentBlocks) {
      reject("N_BUFFER_33 needs a core's share of A to fit in 3 by 3 base blocks");
    }
    tiling_.stepN = 1;
    tiling_.depthA1 = tiling_.stepM * tiling_.stepKa;
    tiling_.depthB1 = 2 * tiling_.stepKb;
  }

  void noteSizes() {
    const BlockBytes block(tiling_, bitsOf(input_));
    const int32_t bias = tiling_.isBias != 0 ? tiling_.baseN * int32_t{kSumBytes} : 0;
    tiling_.shareL1Size = static_cast<int32_t>(block.inL1(tiling_.depthA1, tiling_.depthB1)) + bias;
    tiling_.shareL0CSize = static_cast<int32_t>(block.c) * tiling_.dbL0C;
    if (passesThroughUb()) {
      tiling_.transLength = static_cast<int32_t>(std::max({block.a, block.b, block.c}));
      tiling_.shareUbSize = tiling_.transLength;
    }
  }

  const TilingRequest& request_;
  TCubeTiling tiling_;
  const Family& family_;
  ElementType input_;
  ElementType output_;
  Dimension m_{}, n_{}, k_{};
};

}  // namespace

const Family& familyOf(SocVersion version) {
  const Family* found =
      std::ranges::find(kFamilies, static_cast<uint32_t>(version), &Family::tilingSocVersion);
  return found == kFamilies.end() ? familyNumbered(kDefaultNpuArch) : *found;
}

PlannedTiling planTiling(const TilingRequest& request) { return Planner(request).run(); }

}  // namespace foothill::matmul
