// What an operator's kernel is compiled with. A generated file defines TILING_KEY_VAR and the
// FOOTHILL_VARIANT_ macros, and includes this and the user's source. It ends with
// FOOTHILL_OPERATOR_KERNEL(name), which the rewriter replaces with one of the last two macros here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include "foothill/compiled_kernel.h"
#include "foothill/operator_arguments.h"
#include "foothill/template_key.h"
#include "kernel_operator.h"
#include "kernel_tiling/kernel_tiling.h"

using float16_t = half;
using float32_t = float;

namespace foothill {

/// Registering a struct declares an overload that returns it. `number` keeps them apart.
template <bool applies, int number>
struct TilingChoice {};

template <int number>
struct TilingChoice<true, number> {
  TilingChoice(int /*probe*/);
};

/// Stands for TILING_KEY_IS where one compilation checks the branches of all keys. It never runs.
bool mayBeKey(uint64_t key);

/// As on the device, no constructor runs.
template <class Struct>
union TilingCopy {
  Struct value;

  TilingCopy(const void* tiling, size_t offset = 0, isa::Site at = isa::Site::here()) {
    readTiling(this, tiling, offset, sizeof(Struct), at);
  }
  ~TilingCopy() {}  // NOLINT(modernize-use-equals-default): `Struct` may have a destructor
};

/// `source` is the struct, a pointer to it, or the kernel's own argument.
template <class Struct, class Source>
Struct copyOfTiling(const Source& source, isa::Site at = isa::Site::here()) {
  if constexpr (!std::is_pointer_v<Source>) {
    return source;
  } else if constexpr (std::is_class_v<std::remove_pointer_t<Source>>) {
    return *reinterpret_cast<const Struct*>(source);
  } else {
    return TilingCopy<Struct>(source, 0, at).value;
  }
}

template <uint64_t code>
struct TypeOfCode;

#define FOOTHILL_TYPE(name, number, category, bits, numpyName, Type) \
  template <>                                                        \
  struct TypeOfCode<ge::DT_##name> {                                 \
    using type = Type;                                               \
  };
#ifdef FOOTHILL_NO_NEWER_ELEMENTS
#define FOOTHILL_NEWER_ELEMENT(Class, Enumerator, fractionBits, name, ...) \
  FOOTHILL_TYPE(name, , , , , foothill::isa::Class)
#endif
#include "foothill/catalog/types.def"

namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces)

/// The kernel types that this file declares, by rank: 0 for other tiling keys, 1 the default, and
/// 2 for the key that is being compiled.
inline uint64_t declaredTypes[3] = {template_key::kNone, template_key::kNone, template_key::kNone};

template <int rank, uint64_t type>
const uint64_t kTypeNoted = declaredTypes[rank] = type;

template <auto kernel, class... Parameters, size_t... index>
void callOperatorKernel(void (* /*kernel*/)(Parameters...), uint8_t* const* pointers,
                        std::index_sequence<index...> /*indices*/) {
  kernel((Parameters)pointers[index]...);
}

template <class... Parameters>
constexpr size_t arityOf(void (* /*kernel*/)(Parameters...)) {
  return sizeof...(Parameters);
}

template <auto kernel, size_t tensors>
void runOperatorKernel(OperatorArguments<tensors> arguments) {
  constexpr size_t kArity = arityOf(kernel);
  static_assert(kArity == tensors + 1 || kArity == tensors + 2,
                "the kernel must take the operator's inputs, its outputs, the workspace and the "
                "tiling data");
  uint8_t* pointers[kArity];
  for (size_t i = 0; i < tensors; ++i) pointers[i] = arguments.tensors[i];
  // The kernel gets what follows the system's part, even of a workspace that is null.
  pointers[tensors] =
      reinterpret_cast<uint8_t*>(reinterpret_cast<uintptr_t>(keepWorkspace(arguments.workspace)) +
                                 AscendC::RESERVED_WORKSPACE);
  pointers[kArity - 1] = arguments.tiling;
  callOperatorKernel<kernel>(kernel, pointers, std::make_index_sequence<kArity>());
}

/// `type` is the one that the template key states, and `qualified` that of `__mix__` and its kin.
template <auto kernel, size_t tensors>
Kernel describeOperatorKernel(const char* name, isa::Site site, uint64_t type,
                              std::optional<isa::KernelType> qualified) {
  constexpr auto kRun = &runOperatorKernel<kernel, tensors>;
  if (type == template_key::kNone) type = declaredTypes[2];
  if (type == template_key::kNone) type = qualified ? uint64_t(*qualified) : declaredTypes[1];
  if (type == template_key::kNone) return describeKernel<kRun>(name, site).kernel;
  // `isa::KernelType` has the same order this far. The other types are for chips whose cores are
  // all alike.
  const bool split = type <= KERNEL_TYPE_MIX_AIC_1_2;
  return describeKernel<kRun>(name, site, static_cast<isa::KernelType>(split ? type : 0)).kernel;
}

}  // namespace
}  // namespace foothill

// A device's build never compiles an ASSERT's condition, so projects omit `AscendC::` in it.
#undef ASSERT
#define ASSERT(...)                                                                   \
  ({                                                                                  \
    using namespace AscendC;                                                          \
    if (!(__VA_ARGS__)) ::AscendC::detail::failWith(#__VA_ARGS__, FOOTHILL_LINE, ""); \
  })

#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))
#define TILING_KEY_LIST(first, second) (TILING_KEY_IS(first) || TILING_KEY_IS(second))

#define FOOTHILL_NOTE_TYPE(rank, type) \
  static_assert(&::foothill::kTypeNoted<(rank), type> + 0 != nullptr)
#undef KERNEL_TASK_TYPE_DEFAULT
#undef KERNEL_TASK_TYPE
#define KERNEL_TASK_TYPE_DEFAULT(type) FOOTHILL_NOTE_TYPE(1, type);
#define KERNEL_TASK_TYPE(key, type) FOOTHILL_NOTE_TYPE((key) == TILING_KEY_VAR ? 2 : 0, type);

#undef REGISTER_TILING_DEFAULT
#undef REGISTER_TILING_FOR_TILINGKEY
#define REGISTER_TILING_DEFAULT(...) \
  __VA_ARGS__ foothillTilingStruct(::foothill::TilingChoice<true, __COUNTER__>, long);
/// The condition is a string, which the rewriter turns into the expression that it spells.
#define REGISTER_TILING_FOR_TILINGKEY(condition, ...) \
  __VA_ARGS__ foothillTilingStruct(                   \
      ::foothill::TilingChoice<foothill_unquoted(condition), __COUNTER__>, int);

#define GET_TILING_DATA_WITH_STRUCT(Struct, name, tiling)      \
  ::foothill::TilingCopy<Struct> foothillCopyOf##name(tiling); \
  Struct& name = foothillCopyOf##name.value;
#define GET_TILING_DATA(name, tiling) \
  GET_TILING_DATA_WITH_STRUCT(decltype(foothillTilingStruct(0, 0)), name, tiling)
#define GET_TILING_DATA_MEMBER(Struct, member, name, tiling)             \
  ::foothill::TilingCopy<decltype(Struct::member)> foothillCopyOf##name( \
      tiling, __builtin_offsetof(Struct, member));                       \
  auto& name = foothillCopyOf##name.value;

#define __tiling_data_ptr__
#define GET_TILING_DATA_PTR_WITH_STRUCT(Struct, name, tiling) \
  GET_TILING_DATA_WITH_STRUCT(Struct, name##Contents, tiling) \
  Struct* name = &name##Contents;
#define COPY_TILING_WITH_STRUCT(Struct, source, name)                   \
  auto foothillCopyOf##name = ::foothill::copyOfTiling<Struct>(source); \
  Struct* name = &foothillCopyOf##name;
#define COPY_TILING_WITH_ARRAY(Type, count, source, name)                       \
  Type foothillCopyOf##name[count];                                             \
  __builtin_memcpy(foothillCopyOf##name, source, sizeof(foothillCopyOf##name)); \
  Type(*name)[count] = &foothillCopyOf##name;

#define FOOTHILL_FIRST_KEY keys::firstKey(kFoothillKeyFields, kFoothillKeySelections)
#define FOOTHILL_KEY_VALUE(index) foothillInstance.values[index]
#define FOOTHILL_KEY_TYPE(index) ::foothill::TypeOfCode<FOOTHILL_KEY_VALUE(index)>::type

#define FOOTHILL_VARIANT_HEAD                                                       \
  extern "C" __attribute__((visibility("default"))) void foothill_describe_variant( \
      ::foothill::Kernel* foothillKernel)

#define FOOTHILL_PLAIN_VARIANT(address, name, file, line, qualified)                          \
  FOOTHILL_VARIANT_HEAD {                                                                     \
    *foothillKernel = ::foothill::describeOperatorKernel<address, FOOTHILL_VARIANT_TENSORS>(  \
        name, ::foothill::isa::Site(file, line), ::foothill::template_key::kNone, qualified); \
  }

#define FOOTHILL_TEMPLATE_VARIANT(address, name, file, line, qualified)                        \
  extern "C" __attribute__((visibility("default"))) void foothill_list_keys(                   \
      void (*note)(void*, uint64_t), void* list) {                                             \
    auto visit = [=](uint64_t key) { note(list, key); };                                       \
    for (const auto& selection : kFoothillKeySelections) {                                     \
      ::foothill::template_key::forEachKey(kFoothillKeyFields, selection, visit);              \
    }                                                                                          \
  }                                                                                            \
  FOOTHILL_VARIANT_HEAD {                                                                      \
    namespace keys = ::foothill::template_key;                                                 \
    constexpr uint64_t foothillKey = FOOTHILL_VARIANT_KEY;                                     \
    static_assert(keys::isSelected(kFoothillKeyFields, kFoothillKeySelections, foothillKey),   \
                  "the tiling key is none of the instances that ASCENDC_TPL_SEL lists");       \
    constexpr keys::Instance foothillInstance = keys::decode(kFoothillKeyFields, foothillKey); \
    constexpr uint64_t foothillType =                                                          \
        keys::kernelTypeOf(kFoothillKeyFields, kFoothillKeySelections, foothillKey);           \
    *foothillKernel = ::foothill::describeOperatorKernel<address, FOOTHILL_VARIANT_TENSORS>(   \
        name, ::foothill::isa::Site(file, line), foothillType, qualified);                     \
  }
