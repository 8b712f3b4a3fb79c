// Storage for variables that are declared __ubuf__, __cbuf__ and so on. The rewriter binds each
// name to one of these.
#pragma once

#include <cstddef>
#include <type_traits>

#include "foothill/isa/position.h"
#include "foothill/isa/site.h"

namespace foothill::isa {

/// The running core's memory at `position` for the declaration that `key` stands for.
void* staticStorage(Position position, const void* key, size_t bytes, Site at);
void* staticUbStorage(const void* key, size_t bytes, Site at);

/// The bytes that the launch's second chevron argument asked for.
void* dynamicUbStorage();

/// The type of the first argument, a lambda, tells one declaration from another.
template <class Reference, class Declaration>
Reference staticArray(Declaration, Position position, Site at = Site::here()) {
  using Array = std::remove_reference_t<Reference>;
  static char key;
  return *(Array*)staticStorage(position, &key, sizeof(Array), at);
}

template <class Reference, class Declaration>
Reference staticUbArray(Declaration declaration, Site at = Site::here()) {
  return staticArray<Reference>(declaration, Position::VECCALC, at);
}

template <class Reference>
Reference dynamicUbArray() {
  return *(std::remove_reference_t<Reference>*)dynamicUbStorage();
}

}  // namespace foothill::isa
