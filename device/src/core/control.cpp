#include "foothill/device/control.h"

#include <bit>

#include "core/kept_calls.h"
#include "foothill/device/vector/registers.h"

namespace foothill::device {

void ControlRegister::onKernelEnd(Core& core) {
  if (!isAtomic()) return;
  core.report(
      {Kind::ModeNotRestored,
       atomicSetAt,
       "the atomic mode set here is still on when the kernel ends",
       {{{}, "call SetAtomicNone after the last atomic copy, or it affects the next kernel"}}});
}

}  // namespace foothill::device

namespace foothill::isa {
namespace {

using namespace device;

bool hasField(const Family& family, ControlField field) {
  return (field.mask() & ~family.settableControlBits) == 0;
}

void requireField(const Call& call, ControlField field) {
  call.requireSupport();
  if (hasField(call.family(), field)) return;
  const uint64_t bits = call.family().settableControlBits;
  std::string list;
  for (int bit = 0; bit < 64; ++bit) {
    if (((bits >> bit) & 1) != 0) list += fmt::format("{}{}", list.empty() ? " " : ", ", bit);
  }
  call.fault(Kind::UnsupportedOnSoc, "sets only bit{}{} on {}, not bits {} to {}",
             std::has_single_bit(bits) ? "" : "s", list, call.core().chip().name, field.first,
             field.last);
}

}  // namespace

uint64_t readControl(ControlField field) {
  Core& core = Core::current();
  const auto& control = core.state<ControlRegister>();
  uint64_t bits =
      kCountsMask.with(control.bits, core.state<VectorRegisters>().mask.counter ? 1 : 0);
  if (hasField(core.chip().family, kOverridesCastModes)) {
    bits = kOverridesCastModes.with(bits, control.castsChooseSaturation ? 0 : 1);
  }
  return field.of(bits);
}

void writeControl(ControlField field, uint64_t value, Site at) {
  Core& core = Core::current();
  auto& control = core.state<ControlRegister>();
  const bool wasAtomic = control.isAtomic();
  const bool saturatedIntegers = control.saturatesIntegers();
  control.bits = field.with(readControl(kWholeControl), value);
  control.castsChooseSaturation = hasField(core.chip().family, kOverridesCastModes) &&
                                  kOverridesCastModes.of(control.bits) == 0;
  if (control.saturatesIntegers() != saturatedIntegers) KeptCalls::forgetAll(core);
  if (!wasAtomic) control.atomicSetAt = at;
  if (kCountsMask.of(field.mask()) != 0) setMaskMode(kCountsMask.of(control.bits) != 0, at);
}

uint64_t getControlField(ControlField field, Site at) {
  Call(calls::kGetCtrlSpr, at).requireSupport();
  return readControl(field);
}

void setControlField(ControlField field, int64_t value, Site at) {
  const Call call(calls::kSetCtrlSpr, at);
  requireField(call, field);
  call.requireRange("value", value, 0, static_cast<int64_t>(field.of(UINT64_MAX) & INT64_MAX));
  writeControl(field, value, at);
}

void resetControlField(ControlField field, Site at) {
  requireField(Call(calls::kResetCtrlSpr, at), field);
  writeControl(field, field.of(kOverridesCastModes.mask()), at);
}

}  // namespace foothill::isa
