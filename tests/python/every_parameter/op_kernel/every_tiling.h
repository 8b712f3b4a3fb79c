#pragma once

struct EveryTiling {
  float seen[8];
};
