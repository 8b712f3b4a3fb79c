/* The C library's header redefines assert each time that it is included. This one stands in front
   of it, so that a file which has included kernel_operator.h keeps Ascend C's form. */
#pragma GCC system_header

#include_next <assert.h>

#ifdef FOOTHILL_ASSERT
#include "foothill/ascendc/basic/assert.def"
#endif
