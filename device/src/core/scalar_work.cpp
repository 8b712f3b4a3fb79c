#include "foothill/isa/scalar_work.h"

namespace foothill::isa {

[[gnu::tls_model("initial-exec")]] __thread uint64_t foothill_scalar_operations = 0;
[[gnu::tls_model("initial-exec")]] __thread const Site* foothill_helper_caller = nullptr;

}  // namespace foothill::isa
