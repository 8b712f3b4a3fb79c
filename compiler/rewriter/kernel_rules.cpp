#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "rewriter/marks.h"
#include "rewriter/rules.h"
#include "rewriter/tokens.h"

namespace foothill::compiler {
namespace {

/// A `KernelType` for each argument of KERNEL_TASK_TYPE_DEFAULT. The last four are for chips whose
/// cores are all alike, where the type makes no difference.
constexpr std::pair<std::string_view, std::string_view> kTaskTypes[] = {
    {"KERNEL_TYPE_AIV_ONLY", "Vector"},       {"KERNEL_TYPE_AIC_ONLY", "Cube"},
    {"KERNEL_TYPE_MIX_AIV_1_0", "MixVector"}, {"KERNEL_TYPE_MIX_AIC_1_0", "MixCube"},
    {"KERNEL_TYPE_MIX_AIC_1_1", "Mix1To1"},   {"KERNEL_TYPE_MIX_AIC_1_2", "Mix1To2"},
    {"KERNEL_TYPE_AICORE", "Vector"},         {"KERNEL_TYPE_VECTORCORE", "Vector"},
    {"KERNEL_TYPE_MIX_AICORE", "Vector"},     {"KERNEL_TYPE_MIX_VECTOR_CORE", "Vector"},
};

std::string typeNamed(std::string_view enumerator) {
  return fmt::format("::foothill::isa::KernelType::{}", enumerator);
}

class KernelRewriter {
 public:
  KernelRewriter(const Unit& unit, const KernelDefinition& kernel, const RuleOptions& options,
                 Rewrite& rewrite)
      : unit_(unit), kernel_(kernel), options_(options), rewrite_(rewrite) {}

  void run() {
    const auto open = findAtSameDepth(unit_, kernel_.parametersEnd + 1, {"{"});
    const auto close = open ? closingBracket(unit_, *open) : std::nullopt;
    if (!close) {
      rewrite_.problems.push_back({kernel_.nameAt, "the body of this kernel is not closed"});
      return;
    }
    const bool isSimt = options_.threads == Threads::Pure;
    const std::string type = isSimt ? typeNamed("Vector") : typeOf({*open, *close});
    rewrite_.mayUseCube = rewrite_.mayUseCube || type != typeNamed("Vector");

    std::string arguments;
    for (const KernelParameter& parameter : kernel_.parameters) {
      arguments += ", " + use(parameter.name) + (parameter.name.pack ? "..." : "");
    }
    const std::string submit =
        isSimt ? fmt::format(
                     " const auto* const {0} = ::foothill::isa::foothill_thread_place(); "
                     "if ({0} == nullptr) return ::foothill::PendingLaunch::submitThreads",
                     kPlaceVariable)
               : " if (auto* foothillLaunch = ::foothill::PendingLaunch::take()) "
                 "return foothillLaunch->submit";
    rewrite_.edits.insertAfter(
        *open, fmt::format("{}({}{});", submit, description(addressInside(), type), arguments));
    if (!options_.stubs) return;
    if (kernel_.hasStub) {
      rewrite_.edits.insertAfter(
          *close, fmt::format(" extern \"C\" void foothill_describe_{}(::foothill::CompiledKernel* "
                              "kernel) {{ *kernel = {}; }}",
                              kernel_.name, description(addressOutside(), type)));
    } else if (!kernel_.templateHead.empty()) {
      // Its aclrtlaunch template links to the instances, even those that this file inlines.
      rewrite_.edits.insertBefore(kernel_.nameAt, "__attribute__((used)) ");
    }
  }

 private:
  /// Returns the name, having written it into the declaration if the user left it out.
  std::string use(const Name& name) {
    if (name.insertAt) rewrite_.edits.insertBefore(*name.insertAt, " " + name.text + " ");
    return name.text;
  }

  /// This very function, whatever overloads and instances share its name.
  std::string addressInside() {
    std::vector<std::string> types;
    for (const auto& [name, at, host] : kernel_.parameters) {
      types.push_back(fmt::format("decltype({}){}", name.text, name.pack ? "..." : ""));
    }
    std::vector<std::string> arguments;
    for (const Name& name : kernel_.templateParameters) {
      arguments.push_back(use(name) + (name.pack ? "..." : ""));
    }
    return fmt::format("static_cast<void (*)({})>(&{}{})", fmt::join(types, ", "),
                       kernel_.qualifiedName,
                       arguments.empty() ? "" : fmt::format("<{}>", fmt::join(arguments, ", ")));
  }

  /// A kernel with a stub mostly shares its name only with the overload that calls the stub.
  std::string addressOutside() const {
    if (kernel_.sharesName) return addressByTypesOf(kernel_);
    return fmt::format("::foothill::kernelAmong(&{})", kernel_.qualifiedName);
  }

  std::string description(const std::string& address, const std::string& type) {
    const std::string nameAndSite = fmt::format("\"{}\", ::foothill::isa::Site(__FILE__, {})",
                                                kernel_.name, placeOf(unit_, kernel_.nameAt).line);
    if (options_.threads == Threads::Pure) {
      return fmt::format("::foothill::describeThreadKernel<({}), {}>({})", mostThreads(), address,
                         nameAndSite);
    }
    return fmt::format("::foothill::describeKernel<{}{}>({}{}{})", address, workspace(),
                       nameAndSite, type.empty() ? "" : ", ", type);
  }

  /// By the definition, or else by another declaration.
  std::string mostThreads() const {
    std::vector<TokenIndex> names = kernel_.declarations;
    names.insert(names.begin(), kernel_.nameAt);
    for (const TokenIndex name : names) {
      if (const auto bound = boundIn(unit_, {statementStart(unit_, name), name})) return *bound;
    }
    return std::string(kDefaultBound);
  }

  /// The template arguments that say which parameter is the workspace, and what becomes of it.
  std::string workspace() {
    const std::vector<KernelParameter>& parameters = kernel_.parameters;
    size_t index = parameters.size() - options_.workspaceFromEnd;
    std::string_view use = "splitWorkspace";
    for (const Mark& mark : marksWithin(unit_, {kernel_.nameAt, kernel_.parametersEnd})) {
      if (mark.name != "workspace") continue;
      index = std::ranges::lower_bound(parameters, mark.at, {}, &KernelParameter::at) -
              parameters.begin();
      use = "keepWorkspace";
    }
    if (index >= parameters.size() ||
        parameters[index].host.passing != HostParameter::Passing::Address) {
      return "";
    }
    return fmt::format(", {}, ::foothill::{}", index, use);
  }

  /// An expression for the kernel's type, or nothing if that is left to inference.
  std::string typeOf(TokenRange body) {
    if (std::string type = qualifiedTypeOf(unit_, kernel_); !type.empty()) return type;
    for (const Mark& mark : marksWithin(unit_, body)) {
      if (mark.name != "task_type") continue;
      const size_t name = mark.arguments.rfind("KERNEL_TYPE_");
      for (const auto& [spelling, type] : kTaskTypes) {
        if (name != std::string::npos && mark.arguments.substr(name) == spelling) {
          return typeNamed(type);
        }
      }
      rewrite_.problems.push_back(
          {mark.at, fmt::format("'{}' is not a kernel type", mark.arguments)});
    }
    return options_.defaultType.empty() ? "" : typeNamed(options_.defaultType);
  }

  const Unit& unit_;
  const KernelDefinition& kernel_;
  const RuleOptions& options_;
  Rewrite& rewrite_;
};

}  // namespace

std::string addressByTypesOf(const KernelDefinition& kernel) {
  std::vector<std::string> types;
  for (const KernelParameter& parameter : kernel.parameters)
    types.push_back(parameter.host.kernelType);
  return fmt::format("static_cast<void (*)({})>(&{})", fmt::join(types, ", "), kernel.scopedName);
}

std::string qualifiedTypeOf(const Unit& unit, const KernelDefinition& kernel) {
  for (const TokenIndex declaration : kernel.declarations) {
    for (const Mark& mark : marksWithin(unit, {statementStart(unit, declaration), declaration})) {
      if (mark.name == "vector") return typeNamed("Vector");
      if (mark.name == "cube") return typeNamed("Cube");
      if (mark.name == "mix") return fmt::format("::foothill::mixType<{}>()", mark.arguments);
    }
  }
  return "";
}

void rewriteKernels(const Unit& unit, const RuleOptions& options, Rewrite& rewrite) {
  for (const KernelDefinition& kernel : unit.kernels) {
    KernelRewriter(unit, kernel, options, rewrite).run();
  }
}

}  // namespace foothill::compiler
