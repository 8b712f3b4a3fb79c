// What one parse found, in plain data. Only the front end sees Clang.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace foothill::compiler {

using TokenIndex = size_t;

struct ByteRange {
  uint32_t begin;
  uint32_t end;
};

/// A token of the user's files, after macro expansion.
struct Token {
  std::string text;  ///< empty if it only spelled a `Mark`
  size_t file;
  ByteRange bytes;  ///< the token, or the whole macro invocation that produced it
  bool fromMacro;
  bool opensAssert = false;  ///< it is a `(` of our ASSERT
  std::string qualifier;     ///< how to write the `Mark` that starts here, if the compiler needs it
};

/// Both ends are included.
struct TokenRange {
  TokenIndex first;
  TokenIndex last;
};

/// A use of a qualifier, or of another macro that means something only to the rewriter.
struct Mark {
  std::string name;
  std::string arguments;
  TokenIndex at;
  std::optional<TokenIndex> attributeEnd;  ///< if the source spells it as an attribute
};

struct Inclusion {
  ByteRange directive;
  std::optional<size_t> file;  ///< empty if an include guard made it a no-op
};

/// A #line directive.
struct LineMarker {
  uint32_t next;  ///< the offset of the line that it numbers
  std::string path;
  size_t line;
};

/// One reading of a file of the user's. System headers and Foothill's are never rewritten.
struct SourceFile {
  std::string path;
  std::string text;
  std::vector<Inclusion> inclusions;  ///< of the user's files only
  std::vector<LineMarker> lineMarkers;
};

/// A header named by -include.
struct ForcedInclude {
  std::string name;
  std::optional<size_t> file;  ///< empty for a system header
};

/// The name of a parameter. One that the user left out is made up, and goes before `insertAt`.
struct Name {
  std::string text;
  std::optional<TokenIndex> insertAt;
  bool pack = false;
};

/// How an aclrtlaunch function takes a kernel's parameter.
struct HostParameter {
  enum class Passing : uint8_t { Value, Address, Struct };

  std::string name;
  Passing passing;
  std::string type;         ///< without the `*` for a struct; empty if the host cannot name it
  std::string kernelType;   ///< as the kernel declares it
  std::string declaration;  ///< declares `type` ahead of its definition; may be empty
};

struct KernelParameter {
  Name name;
  TokenIndex at;
  HostParameter host;
};

struct KernelDefinition {
  std::string name;
  std::string scopedName;     ///< with its namespaces
  std::string qualifiedName;  ///< the same, with the arguments of an explicit specialisation
  TokenIndex nameAt;
  std::vector<TokenIndex> declarations;  ///< the name in each, the definition included
  TokenIndex parametersEnd;
  std::vector<KernelParameter> parameters;
  std::vector<Name> templateParameters;
  /// For each parameter of the template that it is or specialises: whether that is a type.
  std::vector<bool> templateTakesType;
  std::string templateHead;  ///< `template <...>`, if it needs none of the user's types
  bool hasStub;              ///< one function, with a name that is unique in a library
  bool sharesName;           ///< with any other function, as a kernel named `sin` does
};

/// A launch whose callee Clang could resolve, at least to a set of overloads.
struct LaunchExpression {
  enum class Callee : uint8_t { KernelWithStub, OtherKernel, NotAKernel };

  TokenRange tokens;  ///< from the callee to the closing parenthesis
  Callee callee;
  std::vector<TokenRange> pointers;  ///< among its arguments
};

/// Clang takes a declaration for a repeat of another, or of the template that it specialises.
/// Qualifiers that it does not know may tell the two apart.
struct Clash {
  TokenIndex at;
  std::optional<TokenIndex> earlier;
  bool isOfConstructors = false;
};

/// Where host code declares or uses one of the user's functions.
struct HostUse {
  TokenIndex at;
  std::vector<TokenIndex> declarations;  ///< of all the functions that it may mean
};

/// A member of a class, as one of its device functions sees it.
struct MemberName {
  std::string name;
  TokenIndex function;  ///< that function's name
};

/// An error at a token.
struct Problem {
  TokenIndex at;
  std::string message;
};

struct Dependency {
  std::string path;
  bool system;
};

inline constexpr std::string_view kCxxLinkage = "\"C++\"";

struct Unit {
  std::vector<SourceFile> files;  ///< the first is the main file
  std::vector<ForcedInclude> forcedIncludes;
  std::vector<Dependency> dependencies;
  std::vector<Token> tokens;
  std::vector<Mark> marks;  ///< in order
  std::vector<KernelDefinition> kernels;
  std::vector<LaunchExpression> launches;
  std::vector<TokenIndex> cxxLinkages;  ///< each "C" after `extern` that was read as `kCxxLinkage`
  std::vector<Clash> clashes;
  std::vector<HostUse> hostUses;  ///< only if there are clashes
  // The user's own uses of the names that the rewriter may declare in a device function.
  std::vector<std::string> globalNames;  ///< in any namespace
  std::vector<MemberName> memberNames;
  std::vector<Problem> problems;
  /// Clang's errors. Most do not matter, since the back end judges the code.
  std::vector<std::string> parseErrors;
  bool cutShort = false;       ///< it nests too deeply, and `problems` says only that
  bool testsCoreKind = false;  ///< it uses a macro that tells cube cores from vector cores
};

}  // namespace foothill::compiler
