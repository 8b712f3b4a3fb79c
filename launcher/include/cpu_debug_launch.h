// Single-file projects include this in cpu mode. Their launches need nothing extra here.
#pragma once

#include "tikicpulib.h"
