// The baseline of compile times.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <string>
#include <vector>
