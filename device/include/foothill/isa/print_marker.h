// Lets a launch know whether its kernel's file calls the device's printf.
#pragma once

namespace foothill::isa {

// Each source file needs its own copy of these.
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces)

inline bool thisFilePrints = false;

/// Naming `marked` in a template records, before `main`, that this file instantiates the template.
template <class... Dependent>
struct UsesPrintf {
  static inline const bool marked = (thisFilePrints = true);
};

}  // namespace
}  // namespace foothill::isa
