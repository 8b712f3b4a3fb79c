// The command line of bisheng and ccec.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/outputs.h"
#include "foothill/catalog/chips.h"

namespace foothill::compiler {

enum class Goal : uint8_t {
  Link,
  Archive,
  Object,
  Text,     ///< whatever the compiler makes of the sources: -S, -fsyntax-only, -E, -M
  Rewrite,  ///< the C++ of one file of an ascendc_library
  Help,
  Version,
  Query,  ///< a question for the host compiler, such as -dumpmachine
};

enum class CoreKind : uint8_t { Any, Vector, Cube };

struct Input {
  enum class Kind : uint8_t {
    AscendC,
    Rewritten,  ///< the result of `Goal::Rewrite`
    HostSource,
    LinkerWord,  ///< an object, a library or a linker flag, whose order matters
  };

  Kind kind;
  std::string text;
  std::string language;  ///< of a host source, as -x spells it
};

struct DependencyOptions {
  bool wanted = false;
  bool systemHeaders = false;
  bool phonyHeaders = false;
  std::string file;
  std::string target;  ///< escaped
};

struct Options {
  Goal goal = Goal::Link;
  std::vector<Input> inputs;
  std::string output;
  Words flags;           ///< for either compiler, whether it compiles or links
  Words parseFlags;      ///< those of `flags` that can change what the preprocessor does
  Words forcedIncludes;  ///< -include
  DependencyOptions dependencies;
  std::string hostCompiler;  ///< compiles host sources, links, and is the fallback for Ascend C
  /// The option for whose sake the host compiler must compile Ascend C too, if there is one.
  std::string needsHostCompiler;

  const catalog::Chip* chip = nullptr;
  CoreKind core = CoreKind::Any;
  std::string runMode = "npu";
  bool autoSync = true;
  bool pureSimt = false;  ///< each kernel is the code of one thread
  /// The two parts of UB that the device's compiler otherwise keeps for itself.
  bool freesVectorStack = false;
  bool freesLibraryUb = false;
  bool deviceOnly = false;      ///< the output is a binary for aclrtBinaryLoadFromFile
  bool preprocessOnly = false;  ///< -E, -M or -MM
  bool checkOnly = false;       ///< -fsyntax-only
  bool verbose = false;
  bool keepTemporaries = false;
  bool hostCodeByClang = false;
};

/// Throws an error that names a bad argument.
Options parseOptions(const Words& arguments);

}  // namespace foothill::compiler
