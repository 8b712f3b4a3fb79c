#pragma once

#include <stdio.h>
#include <stdlib.h>

static void require(int holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "failed: %s\n", what);
  exit(1);
}
