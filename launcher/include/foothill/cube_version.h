// A file that tests for the kind of core is compiled twice. The driver joins the two objects with
// every symbol of the cube version made local, except the list through which they meet here.
#pragma once

#include <typeinfo>

#include "foothill/launch.h"

namespace foothill {

struct CubeKernel;

}  // namespace foothill

extern "C" const foothill::CubeKernel* foothill_cube_kernels;

namespace foothill {

struct CubeKernel {
  const char* key;  ///< the mangled name of its entry, which is the same in both versions
  KernelEntry entry;
  isa::KernelType (*inferredType)();
  const CubeKernel* next;

  CubeKernel(const char* name, KernelEntry run, isa::KernelType (*type)())
      : key(name), entry(run), inferredType(type), next(foothill_cube_kernels) {
    foothill_cube_kernels = this;
  }
};

namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces)

#ifdef FOOTHILL_IS_CUBE_VERSION

template <class Entry>
const CubeKernel kListed(typeid(Entry).name(), &Entry::run, &isa::inferredKernelType);

/// Never runs. To instantiate it is to put the kernel on the list before `main`.
template <class Entry>
void joinVersions(Kernel& kernel) {
  kernel.cubeEntry = kListed<Entry>.entry;
}

#else

template <class Entry>
void joinVersions(Kernel& kernel) {
  for (const CubeKernel* cube = foothill_cube_kernels; cube != nullptr; cube = cube->next) {
    if (__builtin_strcmp(cube->key, typeid(Entry).name()) != 0) continue;
    kernel.cubeEntry = cube->entry;
    if (kernel.typeDeclared || cube->inferredType() == isa::KernelType::Vector) return;
    const bool usesVector = (isa::unitsOfThisFile & static_cast<uint8_t>(isa::Unit::Vector)) != 0;
    kernel.type = usesVector ? isa::KernelType::Mix1To2 : isa::KernelType::Cube;
  }
}

#endif

}  // namespace
}  // namespace foothill

#ifdef FOOTHILL_IS_CUBE_VERSION
// NOLINTNEXTLINE(misc-definitions-in-headers): the driver makes it local to the joined object
const foothill::CubeKernel* foothill_cube_kernels = nullptr;
#endif
