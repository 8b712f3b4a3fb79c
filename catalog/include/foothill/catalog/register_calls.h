// The rows of calls/registers.def as operations. This header is internal.
#pragma once

#include "foothill/catalog/calls.h"

namespace foothill::catalog::register_calls {

inline constexpr TypeSet kSigned = kInt8 | kInt16 | kInt32 | kInt64;
inline constexpr TypeSet kInteger = kInteger8 | kInteger16 | kInteger32 | kInteger64;
inline constexpr TypeSet kOrdered = kInteger | kReal | kBFloat16;
inline constexpr TypeSet kMultiplied = kReal | kInteger16 | kInteger32 | kInteger64;

constexpr Support withRegisters(TypeSet types) {
  return Support::made([=](size_t column) {
    return kFamilies[column].vectorRegisterBytes != 0 ? types : kNoHardware;
  });
}

/// In the order of `isa::reg::Opcode`.
inline constexpr Operation kAll[] = {
#define REGISTER_CALL(name, cost, types) {"Reg::" #name, Cost::cost, withRegisters(types)},
#include "foothill/catalog/calls/registers.def"
};

/// All the work of one function, as the timeline shows it.
inline constexpr Operation kFunction{"asc_vf_call", Cost::Simple, withRegisters(kAnyType)};

}  // namespace foothill::catalog::register_calls
