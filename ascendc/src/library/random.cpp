// Philox 4x32, from Salmon and others, "Parallel random numbers: as easy as 1, 2, 3".
#include "foothill/ascendc/library/random.h"

#include <array>
#include <bit>

#include "library/library_call.h"
#include "library/shape_checks.h"

namespace foothill::isa {
namespace {

using namespace library;

constexpr uint32_t kWordsPerCount = 4;
using Words = std::array<uint32_t, kWordsPerCount>;

Words numbersAt(const PhiloxCall& request, uint64_t distance) {
  Words words;
  for (size_t i = 0; i < words.size(); ++i) {
    const uint64_t sum = (distance & UINT32_MAX) + request.counter[i];
    words[i] = static_cast<uint32_t>(sum);
    distance = (distance >> 32) + (sum >> 32);
  }
  for (uint32_t round = 0; round < request.rounds; ++round) {
    const uint64_t first = uint64_t{0xD2511F53} * words[0];
    const uint64_t second = uint64_t{0xCD9E8D57} * words[2];
    words = {
        static_cast<uint32_t>(second >> 32) ^ words[1] ^ (request.key[0] + (round * 0x9E3779B9)),
        static_cast<uint32_t>(second),
        static_cast<uint32_t>(first >> 32) ^ words[3] ^ (request.key[1] + (round * 0xBB67AE85)),
        static_cast<uint32_t>(first)};
  }
  return words;
}

/// The word's low 23 bits, as a float from 0 up to 1.
uint32_t asFraction(uint32_t word) {
  return std::bit_cast<uint32_t>(static_cast<float>(word & 0x7FFFFF) * 0x1p-23F);
}

}  // namespace

void runPhilox(const PhiloxCall& request, Site at) {
  LibraryCall call(calls::kPhiloxRandom, at);
  if (!runsOnVector(call, request.type)) return;
  if (request.rounds != 7 && request.rounds != 10) {
    call.report(Kind::BadParameter, "got Rounds = {}, but takes only 7 or 10", request.rounds);
  }
  if (request.hasStride) {
    requireVolume(call, "params", {request.rows, request.columns});
    requireMultiple(call, "column", request.columns, kWordsPerCount);
    requireMultiple(call, "stride", request.stride, kWordsPerCount);
    call.requireRange("stride", request.stride, request.columns, UINT32_MAX);
  }
  if (request.columns == 0) return;
  const LibraryOperand dst =
      call.write(*request.dst, "dst", request.type, uint64_t{request.rows} * request.columns);
  call.run(Flow::InOrder);

  auto* next = dst.as<uint32_t>();
  for (uint64_t row = 0; row < request.rows; ++row) {
    Words words{};
    for (uint64_t column = 0; column < request.columns; ++column) {
      if (column % kWordsPerCount == 0) {
        words = numbersAt(request, ((row * request.stride) + column) / kWordsPerCount);
      }
      const uint32_t word = words[column % kWordsPerCount];
      *next++ = request.type == ElementType::Float ? asFraction(word) : word;
    }
  }
}

}  // namespace foothill::isa
