// The calls, features and limits of ACL that differ between chips: catalog/acl.def as data.
#pragma once

#include <cstdint>

#include "acl/acl_error.h"
#include "foothill/catalog/chips.h"

namespace foothill::runtime {

enum class Feature : uint8_t {
#define FOOTHILL_ACL_FEATURE(name, ...) name,
#include "foothill/catalog/acl.def"
};

enum class Limit : uint8_t {
#define FOOTHILL_ACL_LIMIT(name, ...) name,
#include "foothill/catalog/acl.def"
};

bool hasFeature(const catalog::Chip& chip, Feature feature);
uint32_t limitOf(const catalog::Chip& chip, Limit limit);

/// The chip of this thread's device. Asking does not decide a chip that is still open.
const catalog::Chip& likelyChip();

// These two apply `rejectIfStrict` to the current call, if that chip lacks it or the feature.
void checkChipHasCall();
void checkChipHas(Feature feature, aclError code = ACL_ERROR_RT_FEATURE_NOT_SUPPORT);

}  // namespace foothill::runtime
