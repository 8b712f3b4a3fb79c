#include "checker/routines.h"

#include <algorithm>

#include "foothill/device/settings.h"

namespace foothill::checker {
namespace {

using device::Instruction;
using device::Space;

constexpr size_t kMostRoutines = 1024;

uint64_t keyOf(const Instruction& instruction) {
  constexpr uint64_t kMultiplier = 0x9E3779B97F4A7C15;
  uint64_t key = instruction.site.line + reinterpret_cast<uintptr_t>(&instruction.operation);
  for (const device::Access& access : instruction.accesses) {
    const uint64_t address = access.space == Space::Global ? 0 : access.address;
    key = (key * kMultiplier) + address + (access.footprint.extent() << 32);
  }
  return key;
}

bool fits(const Routine::Form& form, const device::Access& access) {
  const device::Footprint& footprint = access.footprint;
  return (access.address & form.fixedBits) == form.address && access.space == form.space &&
         access.kind == form.kind && footprint.bytes() == form.bytes &&
         footprint.extent() == form.extent && footprint.stride() == form.stride &&
         footprint.hasPlainRows();
}

/// Whether the instruction is a round of `routine`, whose operands then describe it.
[[gnu::always_inline]] inline bool bind(Routine& routine, const Instruction& instruction) {
  if (routine.serial == instruction.serial) return true;
  if (routine.site.line != instruction.site.line || routine.operation != &instruction.operation ||
      routine.site.file != instruction.site.file || routine.pipe != instruction.pipe ||
      routine.count != instruction.accesses.size()) {
    return false;
  }
  routine.serial = Routine::kNoSerial;
  for (size_t index = 0; index < routine.count; ++index) {
    const device::Access& access = instruction.accesses[index];
    if (!fits(routine.forms[index], access)) return false;
    routine.operands[index].access = &access;
  }
  if (routine.global != nullptr) routine.globalAccess = routine.global->access;
  if (instruction.serial != 0) routine.serial = instruction.serial;
  return true;
}

}  // namespace

Routines::Routines(PipeClocks& clocks, PipeHazards& hazards, Definedness* definedness)
    : clocks_(clocks),
      hazards_(hazards),
      definedness_(definedness),
      checksBeforeLearning_(device::settings().fastPaths ? 0 : UINT64_MAX) {}

void Routine::recordGlobal() {
  sweep = &globalLog->add(global->touch);
  arrangement = sweep->count > 1 ? globalLog->arrangement() : UINT64_MAX;
}

Routine* Routines::search(const Instruction& instruction) {
  if (bind(*last_->next, instruction)) return last_->next;
  const auto entry = table_.find(keyOf(instruction));
  if (entry == table_.end() || !bind(entry->second, instruction)) return nullptr;
  return last_->next = &entry->second;
}

bool Routines::addAutomaticWaits(const Routine& routine) {
  const Operand* global = routine.global;
  if (global != nullptr && routine.mayConflictInGlobal(global->touch.region.hull) &&
      hazards_.conflicts(routine.pipe, *global)) {
    return false;
  }
  uint32_t awaitedPipes = 0;
  for (const Routine::Dependence& dependence : routine.dependences) {
    if (*dependence.epoch > *dependence.complete) awaitedPipes |= dependence.pipeBit;
  }
  if ((awaitedPipes & ~routine.orderedPipes) != 0) return false;
  clocks_.orderAfter(awaitedPipes, routine.pipe);
  return true;
}

void Routines::add(const Instruction& instruction, std::span<const Operand> operands) {
  if (operands.size() > Routine::kMostOperands || operands.size() != instruction.accesses.size() ||
      table_.size() == kMostRoutines ||
      (definedness_ != nullptr && !definedness_->ignores(operands))) {
    return;
  }
  const auto [entry, isNew] = table_.try_emplace(keyOf(instruction));
  if (!isNew) return;
  Routine& routine = entry->second;
  routine.site = instruction.site;
  routine.pipe = instruction.pipe;
  routine.count = operands.size();
  const std::span<Operand> own(routine.operands.data(), routine.count);
  std::ranges::copy(operands, own.begin());
  routine.ends = TraceRecorder::endsOf(instruction, own);
  // One that cannot be planned stays in the table with no operation, so that it is tried only once.
  if (!std::ranges::all_of(own, [&](Operand& operand) { return plan(routine, operand); })) return;
  routine.operation = &instruction.operation;
  routine.issuing = &clocks_.issuing(routine.pipe);
  last_->next = &routine;
  last_ = &routine;
}

bool Routines::plan(Routine& routine, Operand& operand) {
  const device::Access& access = *operand.access;
  const Region& region = operand.touch.region;
  const Origin& origin = *operand.touch.origin;
  const device::Footprint& footprint = access.footprint;
  if (!footprint.hasPlainRows()) return false;
  const uint64_t fixedBits = access.space == Space::Global ? 0 : UINT64_MAX;
  routine.forms[&operand - routine.operands.data()] = {
      access.space,      access.kind,        access.address & fixedBits, fixedBits,
      footprint.bytes(), footprint.extent(), footprint.stride()};
  AccessLog& ownLog = hazards_.logOf(access.space, origin);
  if (access.space == Space::Global) {
    routine.globalLog = &ownLog;
    for (const AccessLog& log : hazards_.logsOf(Space::Global)) {
      if (!hazards_.mayConflict(log, routine.pipe, origin.use)) continue;
      if (routine.conflictingGlobalLogs.size() == routine.conflictingGlobalLogs.capacity())
        return false;
      routine.conflictingGlobalLogs.push_back(&log);
    }
    return std::exchange(routine.global, &operand) == nullptr;
  }

  std::vector<const Touch*> touches;
  for (const AccessLog& log : hazards_.logsOf(access.space)) {
    if (!hazards_.mayConflict(log, routine.pipe, origin.use)) continue;
    const Epoch& complete = clocks_.completeFor(routine.pipe)[log.pipe()];
    touches.clear();
    if (!log.listRenewable(complete, region, touches)) return false;
    if (routine.dependences.size() + touches.size() > routine.dependences.capacity()) return false;
    const uint32_t pipeBit = 1U << static_cast<uint32_t>(log.pipe());
    // Which pipes are ordered is kept by pipe, and the scalar unit may have logs of both sorts.
    if (log.isRaw() && !touches.empty()) return false;
    if (hazards_.ordersAutomatically(log, routine.pipe)) routine.orderedPipes |= pipeBit;
    for (const Touch* touch : touches)
      routine.dependences.push_back({&touch->epoch, &complete, pipeBit});
  }
  Touch* touch = ownLog.findRenewable(region);
  routine.ownTouches.push_back({&ownLog, touch, &origin});
  return touch != nullptr;
}

void Routines::forget() {
  // To learn a routine costs about as much as a few full checks.
  if (repeats_ < 4 * table_.size()) checksBeforeLearning_ = (2 * checksBeforeLearning_) + 8;
  table_ = {};
  last_ = expected_ = none_.next = &none_;
  repeats_ = 0;
}

}  // namespace foothill::checker
