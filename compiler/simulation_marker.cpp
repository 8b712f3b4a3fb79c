// Linked into programs that choose the simulator only on their link line.
#define FOOTHILL_RUN_MODE Sim
#include "foothill/isa/run_mode.h"
