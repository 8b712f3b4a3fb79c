#include "foothill/isa/sort.h"

#include <algorithm>
#include <array>
#include <bit>

#include "foothill/device/vector/overlap.h"
#include "foothill/device/vector/sort_records.h"
#include "vector/footprints.h"
#include "vector/walk.h"

namespace foothill::isa {
namespace {

using namespace device;

constexpr uint32_t kLabelField = 5;

struct List {
  const std::byte* next;
  uint64_t left;
};

/// Returns the end of the merged records.
template <size_t kRecordBytes>
std::byte* merge(const RecordFormat format, std::span<List> lists, bool stopsAtFirstEnd,
                 std::byte* target) {
  const auto keyOf = [&](List list, size_t index) {
    return list.left == 0 ? 0 : sortKey(format.rankOf(list.next), index);
  };
  std::array<uint64_t, kMostMergedLists> keys{};
  const auto greatest = [&] {
    return std::max(std::max(keys[0], keys[1]), std::max(keys[2], keys[3]));
  };
  for (size_t index = 0; index < lists.size(); ++index) keys[index] = keyOf(lists[index], index);
  for (uint64_t key = greatest(); key != 0;) {
    // One list gives its records for as long as they beat those of all others.
    const size_t index = positionOf(key);
    keys[index] = 0;
    const uint64_t ofOthers = greatest();
    List list = lists[index];
    for (; key > ofOthers; key = keyOf(list, index), target += kRecordBytes) {
      std::memcpy(target, list.next, kRecordBytes);
      list = {list.next + kRecordBytes, list.left - 1};
    }
    lists[index] = list;
    if (list.left == 0 && stopsAtFirstEnd) break;
    keys[index] = std::exchange(key, ofOthers);
  }
  return target;
}

/// Only four equal lists that follow each other can be repeated.
bool isRepeatable(const MergeCall& request, const RecordFormat& format) {
  if (request.validLists != 0xF || request.stopsAtFirstEnd) return false;
  for (uint32_t index = 1; index < kMostMergedLists; ++index) {
    const uint32_t end = request.lists[index - 1]->bufferAddr + (request.lengths[0] * format.bytes);
    if (request.lengths[index] != request.lengths[0] || request.lists[index]->bufferAddr != end) {
      return false;
    }
  }
  return true;
}

}  // namespace

void sortScores(ElementType type, const LocalAddress& dst, const LocalAddress& scores,
                const LocalAddress& indices, int64_t repeats, Site at) {
  const Call call(calls::kSort32, at);
  repeats = repeatsToRun(call, type, repeats);
  if (repeats == 0) return;
  const RecordFormat format(Record::Scored, type);
  const uint64_t count = repeats * kScoresPerRepeat;
  const Access operands[] = {
      inUb(call, dst, format.role("dst", AccessKind::Write),
           Footprint::contiguous(count * format.bytes)),
      inUb(call, scores, reading("src0", type), Footprint::contiguous(count * format.scoreBytes)),
      inUb(call, indices, reading("src1", ElementType::UInt32),
           Footprint::contiguous(count * sizeof(uint32_t)))};
  call.issue(Pipe::V, Flow::Mixed, operands);
  for (const Access& source : std::span(operands).subspan(1)) {
    checkOverlap(call, operands[0], source,
                 {kRepeatBytes, kScoresPerRepeat * source.elementBits / 8});
  }
  const std::span<std::byte> records = call.scratch(count * format.bytes);
  std::ranges::fill(records, std::byte{});
  for (uint64_t index = 0; index < count; ++index) {
    std::byte* record = &records[index * format.bytes];
    copyElement(record, operands[1].data + (index * format.scoreBytes), format.scoreBytes);
    std::memcpy(record + sizeof(uint32_t), operands[2].data + (index * sizeof(uint32_t)),
                sizeof(uint32_t));
  }
  sortGroups(call, format, operands[0].data, records.data(), repeats, kScoresPerRepeat);
}

void sortProposals(ElementType type, const LocalAddress& dst, const LocalAddress& src,
                   int64_t repeats, Site at) {
  const Call call(calls::kRpSort16, at);
  repeats = repeatsToRun(call, type, repeats);
  if (repeats == 0) return;
  const RecordFormat format(Record::Proposal, type);
  const uint64_t repeatBytes = kProposalsPerRepeat * format.bytes;
  const Footprint all = Footprint::contiguous(repeats * repeatBytes);
  const Access operands[] = {inUb(call, dst, writing("dst", type), all),
                             inUb(call, src, reading("src", type), all)};
  call.issue(Pipe::V, Flow::Mixed, operands);
  checkOverlap(call, operands[0], operands[1], {repeatBytes, repeatBytes});
  std::byte* sorted = call.scratch(all.bytes()).data();
  sortGroups(call, format, sorted, operands[1].data, repeats, kProposalsPerRepeat);
  unpack(operands[0], sorted);
}

void moveProposalField(ElementType type, const LocalAddress& dst, const LocalAddress& src,
                       int64_t repeats, int64_t field, bool intoProposals, Site at) {
  const Call call(intoProposals ? calls::kProposalConcat : calls::kProposalExtract, at);
  repeats = repeatsToRun(call, type, repeats);
  if (repeats == 0) return;
  call.requireRange("modeNumber", field, 0, kLabelField);
  const uint64_t size = bitsOf(type) / 8;
  const uint64_t repeatBytes = kProposalsPerRepeat * size;
  const Run one{field * size, size};
  const Footprint plain = Footprint::contiguous(repeats * repeatBytes);
  const Footprint fields = Footprint::patterned({&one, 1}, kProposalFields * size, plain.bytes());
  const Access operands[] = {inUb(call, dst, writing("dst", type), intoProposals ? fields : plain),
                             inUb(call, src, reading("src", type), intoProposals ? plain : fields)};
  call.issue(Pipe::V, Flow::InOrder, operands);
  checkOverlap(call, operands[0], operands[1], {repeatBytes, repeatBytes});
  gatherElements(call, operands[0], operands[1]);
}

void mergeSorted(const MergeCall& request, Site at) {
  const Call call(request.record == Record::Scored ? calls::kMrgSort : calls::kMrgSort4, at);
  const int64_t asked = repeatsToRun(call, request.type, request.repeats);
  if (asked == 0) return;
  if (request.validLists != 0x3 && request.validLists != 0x7 && request.validLists != 0xF) {
    call.fault(Kind::BadParameter, "got validBit = {}, which is not 3, 7 or 15",
               request.validLists);
  }
  const RecordFormat format(request.record, request.type);
  const uint64_t repeats = isRepeatable(request, format) ? asked : 1;
  const uint32_t count = std::popcount(request.validLists);
  uint64_t repeatBytes = 0;
  for (const uint16_t length : std::span(request.lengths, count)) {
    call.checkField("elementLengths", length, 0, 4095);
    repeatBytes += uint64_t{length} * format.bytes;
  }

  constexpr const char* kNames[] = {"src1", "src2", "src3", "src4"};
  const auto alignment = static_cast<uint16_t>(format.bytes);
  Access operands[kMostMergedLists + 1] = {};
  for (uint32_t index = 0; index < count; ++index) {
    const uint64_t bytes = uint64_t{request.lengths[index]} * format.bytes;
    operands[index] =
        inUb(call, *request.lists[index], format.role(kNames[index], AccessKind::Read, alignment),
             Footprint::rows(bytes, repeatBytes, bytes * repeats));
  }
  // Where the result ends depends on the scores, so it is worked out before it is announced.
  std::byte* const merged = call.scratch(repeatBytes * repeats).data();
  std::byte* end = merged;
  List lists[kMostMergedLists] = {};
  const auto mergeOfSize = std::array{merge<8>, merge<16>, merge<32>}[format.bytes / 16];
  for (uint64_t repeat = 0; repeat < repeats; ++repeat) {
    for (uint32_t index = 0; index < count; ++index) {
      lists[index] = {operands[index].data + (repeat * repeatBytes), request.lengths[index]};
    }
    end = mergeOfSize(format, {lists, count}, request.stopsAtFirstEnd, end);
  }
  const Access& target = operands[count] =
      inUb(call, *request.dst,
           format.role("dst", AccessKind::Write, request.record == Record::Scored ? 0 : alignment),
           Footprint::contiguous(end - merged));
  call.issue(Pipe::V, Flow::Mixed, {operands, count + 1});
  uint64_t taken = 0;
  for (uint32_t index = 0; index < count; ++index) {
    checkApart(call, target, operands[index]);
    taken |= (request.lengths[index] - lists[index].left) << (16 * index);
  }
  call.core().state<VectorRegisters>().result(ResultRegister::Merged) = taken;
  unpack(target, merged);
}

}  // namespace foothill::isa
