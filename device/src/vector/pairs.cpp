// The calls with two destinations.
#include <array>

#include "foothill/device/vector/overlap.h"
#include "foothill/isa/formulas.h"
#include "vector/walk.h"

namespace foothill::isa {
namespace {

using namespace device;

class Pairs : public Call {
 public:
  Pairs(const Operation& operation, const PairCall& request, Site at)
      : Call(operation, at), request_(request) {}

  /// Checks and binds the operands. False if there is nothing to do.
  bool bind() {
    if (!runsOnVector(*this, request_.type)) return false;
    const Walk walk(*this, {Lanes::Form::Count, static_cast<uint64_t>(request_.count), 0, 1},
                    bitsOf(request_.type));
    if (walk.elements() == 0) return false;
    const bool hasBoth = request_.sources[1] != nullptr;
    const auto elements = [&](int64_t count) { return Footprint::contiguous(count * size()); };
    const Footprint written = elements(hasBoth ? request_.count : request_.count / 2);
    operands_[0] = inUb(*this, *request_.targets[0], writing("dst0", request_.type), written);
    operands_[1] = inUb(*this, *request_.targets[1], writing("dst1", request_.type), written);
    operands_[2] =
        walk.bind({request_.sources[0]}, reading(hasBoth ? "src0" : "src", request_.type));
    if (hasBoth) operands_[3] = walk.bind({request_.sources[1]}, reading("src1", request_.type));
    count_ = hasBoth ? 4 : 3;
    return true;
  }

  size_t size() const { return bitsOf(request_.type) / 8; }
  std::span<Access> operands() { return std::span(operands_).first(count_); }
  std::span<const Access> targets() { return operands().first(2); }
  std::span<const Access> sources() { return operands().subspan(2); }

  /// `results` holds one destination after the other.
  void store(const std::byte* results) {
    for (const Access& target : targets()) {
      unpack(target, results);
      results += target.footprint.bytes();
    }
  }

 private:
  const PairCall& request_;
  std::array<Access, 4> operands_{};
  size_t count_ = 0;
};

template <class T>
void multiply(uint32_t* words, const std::byte* first, const std::byte* second, size_t count) {
  using Wide = std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>;
  for (size_t at = 0; at < count; ++at) {
    const Wide product =
        Wide{reinterpret_cast<const T*>(first)[at]} * reinterpret_cast<const T*>(second)[at];
    words[at] = static_cast<uint32_t>(product);
    words[count + at] = static_cast<uint32_t>(product >> 32);
  }
}

/// Taken one after the other, the operands on one side are two halves, and on the other pairs.
void rearrange(const Operation& operation, const PairCall& request, bool makesPairs, Site at) {
  Pairs call(operation, request, at);
  if (request.count % 2 != 0 && call.runsOn(Unit::Vector)) {
    call.report(Kind::BadParameter, "needs an even count, and got {}", request.count);
  }
  if (!call.bind()) return;
  for (Access& operand : call.operands()) operand.type = ElementType::Other;  // only moved
  call.issue(Pipe::V, Flow::Mixed, call.operands());
  for (const Access& target : call.targets()) {
    for (const Access& source : call.sources()) checkApart(call, target, source);
  }

  const size_t size = call.size();
  const size_t half = call.targets()[0].footprint.bytes();
  std::byte* const before = call.scratch(2 * request.count * size).data();
  std::byte* const after = call.scratch(2 * half).data();
  std::byte* next = before;
  for (const Access& source : call.sources()) {
    next = std::copy_n(source.data, source.footprint.bytes(), next);
  }
  for (size_t side = 0; side < 2; ++side) {
    for (size_t offset = 0; offset < half; offset += size) {
      const size_t inHalves = (side * half) + offset;
      const size_t inPairs = (2 * offset) + (side * size);
      std::memcpy(after + (makesPairs ? inPairs : inHalves),
                  before + (makesPairs ? inHalves : inPairs), size);
    }
  }
  call.store(after);
}

}  // namespace

void multiplyLong(const PairCall& request, Site at) {
  Pairs call(calls::kMull, request, at);
  if (!call.bind()) return;
  call.issue(Pipe::V, Flow::InOrder, call.operands());
  for (const Access& target : call.targets()) {
    for (const Access& source : call.sources()) {
      checkOverlap(call, target, source, {kRepeatBytes, kRepeatBytes, Pairing::LaneForLane});
    }
  }
  const std::span<uint32_t> words = call.scratch<uint32_t>(2 * request.count);
  (request.type == ElementType::Int32 ? multiply<int32_t>
                                      : multiply<uint32_t>)(words.data(), call.sources()[0].data,
                                                            call.sources()[1].data, request.count);
  call.store(std::as_bytes(words).data());
}

void interleave(const PairCall& request, Site at) {
  rearrange(calls::kInterleave, request, true, at);
}

void deinterleave(const PairCall& request, Site at) {
  rearrange(calls::kDeInterleave, request, false, at);
}

}  // namespace foothill::isa
