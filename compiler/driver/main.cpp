// bisheng, also installed as ccec: compiles Ascend C for the emulated device.
#include <fmt/core.h>

#include <exception>

#include "common/outputs.h"
#include "driver/build.h"

namespace {

constexpr const char* kUsage = R"(usage: bisheng [option]... file...

Compiles Ascend C (.asc, .cce, or any file after -x asc) for Foothill's emulated device.
Other inputs and options are as for GCC or Clang.

  --npu-arch=dav-NNNN     the architecture (default dav-2201)
  --npu-soc=NAME          the chip, such as Ascend910B3
  --run-mode=MODE         cpu, sim or npu (default)
  --cce-auto-sync=on|off  whether the checker assumes automatic synchronisation (default on)
  --enable-simt           on the 950, each kernel is the code of one SIMT thread
  -c, -dc                 make an object
  -shared, -lib           make a shared or a static library
  --aicore-only           make a binary for aclrtBinaryLoadFromFile
  --foothill-host-cxx=PATH  the compiler of host sources, which also links (default $CXX or c++)
  --foothill-cxx=PATH     the same, and it compiles Ascend C too, with raw pointers unchecked
  --foothill-clang        with -c, compile host sources with the built-in Clang
  -v                      show each command
  -save-temps             keep the rewritten files

Code that a device's compiler rejects draws a [device-language] warning.
FOOTHILL_STRICT=on makes those errors.
)";

}  // namespace

int main(int argc, char** argv) {
  using namespace foothill::compiler;
  try {
    const Options options = parseOptions({argv + 1, argv + argc});
    if (options.goal == Goal::Help) {
      fmt::print("{}", kUsage);
    } else if (options.goal == Goal::Version || (options.verbose && options.inputs.empty())) {
      fmt::print("bisheng (Foothill) {}\n", FOOTHILL_VERSION);
    } else {
      build(options);
    }
    return 0;
  } catch (const ToolFailed& failure) {
    return failure.status;
  } catch (const std::exception& error) {
    fmt::print(stderr, "bisheng: error: {}\n", error.what());
    return 1;
  }
}
