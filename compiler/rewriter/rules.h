// The rewriting rules. The code that they write uses foothill/kernel_launch.h.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rewriter/edits.h"
#include "rewriter/unit.h"

namespace foothill::compiler {

/// Which code SIMT threads run.
enum class Threads : uint8_t { None, InFunctions, Pure };

struct RuleOptions {
  bool stubs = false;           ///< launches go through generated stubs where they can
  size_t workspaceFromEnd = 0;  ///< 1 if each kernel's last parameter is its workspace; 0 for none
  std::string defaultType;      ///< the `KernelType` that the target flag chose; may be empty
  std::string coreType;         ///< the `CoreType` of the cores that this version is for
  Threads threads = Threads::None;
};

struct Rewrite {
  Edits edits;
  std::vector<Problem> problems;
  std::vector<TokenIndex> droppedLaunches;  ///< the `<<<` of each that has been removed
  std::vector<TokenIndex> dynamicArrays;    ///< each `extern __ubuf__` one at file scope
  bool lostLaunch = false;                  ///< Clang's own errors may say why
  bool usesStubs = false;        ///< some launch calls aclrtlaunch_triple_chevrons_func.h
  bool mayUseCube = false;       ///< some kernel is not declared to be for vector cores alone
  bool testsCoreKind = false;    ///< `g_coreType` has become a constant
  bool needsRealSpaces = false;  ///< an address space tells two types apart
};

/// In a variant of an operator's kernel, finds that kernel and describes it to the framework. This
/// comes before `rewriteLaunches`.
void rewriteOperator(const Unit& unit, Rewrite& rewrite);

/// Overloads by side and by address space, ASSERT, `__bf16` and `g_coreType`. This comes before
/// `rewriteLaunches`.
void rewriteDialect(const Unit& unit, const RuleOptions& options, Rewrite& rewrite);

/// Turns each `kernel<<<...>>>(...)` into a call.
void rewriteLaunches(const Unit& unit, const RuleOptions& options, Rewrite& rewrite);

/// Makes each kernel queue itself when a launch calls it.
void rewriteKernels(const Unit& unit, const RuleOptions& options, Rewrite& rewrite);

/// An expression for the address of a kernel that is no template, which picks it from its
/// overloads.
std::string addressByTypesOf(const KernelDefinition& kernel);

/// An expression for the type that `__vector__`, `__cube__` or `__mix__` gives the kernel, if any.
std::string qualifiedTypeOf(const Unit& unit, const KernelDefinition& kernel);

/// Passes the counters of the enclosing loops to each `asc_update_addr_reg_b*`.
void rewriteAddressRegisters(const Unit& unit, Rewrite& rewrite);

/// Replaces what only the device's compiler understands.
void rewriteDeviceCode(const Unit& unit, const RuleOptions& options, Rewrite& rewrite);

/// Declares threadIdx and its kin, and `dynamicArrays`, in the functions that use them. This comes
/// last.
void rewriteDeviceFunctions(const Unit& unit, const RuleOptions& options, Rewrite& rewrite);

/// The running thread's place, which a SIMT kernel or a `__simt_vf__` function finds at its start.
inline constexpr std::string_view kPlaceVariable = "foothillPlace";

/// An expression for the most threads that a declaration's qualifiers allow, if it has any.
std::optional<std::string> boundIn(const Unit& unit, TokenRange head);
inline constexpr std::string_view kDefaultBound = "::foothill::simt::kDefaultMostThreads";

}  // namespace foothill::compiler
