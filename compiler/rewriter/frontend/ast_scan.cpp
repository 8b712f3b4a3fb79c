#include "rewriter/frontend/ast_scan.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Basic/SourceManager.h>

#include <algorithm>

#include "common/thread_built_ins.h"
#include "language/sides.h"

namespace foothill::compiler {
namespace {

using llvm::dyn_cast;
using llvm::isa;

/// Clang drops its own attribute from a kernel that breaks CUDA's rules, but keeps the annotation.
bool isKernel(const clang::NamedDecl* declaration) {
  const clang::FunctionDecl* function = declaration->getUnderlyingDecl()->getAsFunction();
  return function != nullptr && isGlobal(*function);
}

/// A host function inherits the annotation from a device function with which it clashes.
bool isOwnAicore(const clang::FunctionDecl& function) {
  return llvm::any_of(function.specific_attrs<clang::AnnotateAttr>(), [](const auto* note) {
    return note->getAnnotation() == "aicore" && !note->isInherited();
  });
}

/// Whether it is the only kernel of its name, and other files can link to it.
bool isUniqueGlobal(const clang::FunctionDecl& kernel) {
  const clang::DeclContext* scope = kernel.getDeclContext()->getRedeclContext();
  return scope->isTranslationUnit() && kernel.isExternallyVisible() && !kernel.isInlined() &&
         llvm::count_if(scope->lookup(kernel.getDeclName()), isKernel) == 1;
}

bool hasStub(const clang::FunctionDecl& kernel) {
  return kernel.getTemplatedKind() == clang::FunctionDecl::TK_NonTemplate && isUniqueGlobal(kernel);
}

LaunchExpression::Callee classify(const clang::Expr& callee) {
  using enum LaunchExpression::Callee;
  if (const auto* overloads = dyn_cast<clang::OverloadExpr>(&callee)) {
    const auto found = llvm::find_if(overloads->decls(), isKernel);
    if (found == overloads->decls_end()) return NotAKernel;
    return hasStub(*found->getUnderlyingDecl()->getAsFunction()) ? KernelWithStub : OtherKernel;
  }
  const auto* function =
      llvm::dyn_cast_or_null<clang::FunctionDecl>(callee.getReferencedDeclOfCallee());
  if (function == nullptr) return OtherKernel;  // a pointer, which the launch itself checks
  if (!isKernel(function)) return NotAKernel;
  return hasStub(*function) ? KernelWithStub : OtherKernel;
}

/// Spells a kernel's parameters for host code, which has not seen the kernel's file.
class HostTypes {
 public:
  explicit HostTypes(const clang::ASTContext& context)
      : context_(context), policy_(context.getPrintingPolicy()) {
    policy_.SuppressUnwrittenScope = true;
  }

  HostParameter describe(const std::string& name, clang::QualType declared) const {
    using enum HostParameter::Passing;
    const clang::QualType type = declared.getNonReferenceType().getUnqualifiedType();
    HostParameter parameter{.name = name, .kernelType = spell(type)};
    if (type->isPointerType()) {
      parameter.passing = Address;
      parameter.type = type->getPointeeType().isConstQualified() ? "const void*" : "void*";
    } else if (const clang::TagDecl* tag = type->getAsTagDecl()) {
      describeTag(*tag, parameter);
    } else {
      parameter.passing = Value;
      parameter.type = parameter.kernelType;
    }
    return parameter;
  }

  /// Keeps names such as uint32_t, and resolves the user's own aliases.
  std::string spell(clang::QualType type) const {
    if (type->isPointerType() && !type->isFunctionPointerType()) {
      return spell(type->getPointeeType()) + "*";
    }
    const auto* alias = type->getAs<clang::TypedefType>();
    if (alias != nullptr && isStandardInteger(*alias->getDecl())) {
      return (type.isConstQualified() ? "const " : "") + alias->getDecl()->getNameAsString();
    }
    return (type->isDependentType() ? type : type.getCanonicalType()).getAsString(policy_);
  }

 private:
  bool isStandardInteger(const clang::TypedefNameDecl& alias) const {
    const std::string name = alias.getNameAsString();
    return context_.getSourceManager().isInSystemHeader(alias.getLocation()) &&
           name.ends_with("_t") && (name.starts_with("int") || name.starts_with("uint"));
  }

  void describeTag(const clang::TagDecl& tag, HostParameter& parameter) const {
    const auto* enumeration = dyn_cast<clang::EnumDecl>(&tag);
    std::string declaration = tag.getKindName().str() + " " + tag.getNameAsString();
    if (enumeration == nullptr) {
      parameter.passing = HostParameter::Passing::Struct;
    } else {
      parameter.passing = HostParameter::Passing::Value;
      if (enumeration->getIntegerType().isNull()) return;  // the back end will reject it
      parameter.type = spell(enumeration->getIntegerType());
      if (!enumeration->isScoped()) return;
      declaration = "enum class " + tag.getNameAsString() + " : " + parameter.type;
    }
    if (tag.getIdentifier() == nullptr || isa<clang::ClassTemplateSpecializationDecl>(tag)) return;
    declaration += ";";
    for (const clang::DeclContext* scope = tag.getDeclContext()->getRedeclContext();
         !scope->isTranslationUnit(); scope = scope->getParent()->getRedeclContext()) {
      const auto* space = dyn_cast<clang::NamespaceDecl>(scope);
      if (space == nullptr || space->isAnonymousNamespace() || space->isInline()) return;
      declaration = "namespace " + space->getNameAsString() + " { " + declaration + " }";
    }
    parameter.type = tag.getQualifiedNameAsString();
    parameter.declaration = declaration;
  }

  const clang::ASTContext& context_;
  clang::PrintingPolicy policy_;
};

/// Whether a file that includes none of the user's headers can spell the type.
bool needsNoHeader(clang::QualType type) {
  while (type->isPointerType()) type = type->getPointeeType();
  return type->isBuiltinType() || isa<clang::TemplateTypeParmType>(type.getTypePtr());
}

class Scanner : public clang::ASTConsumer, public clang::RecursiveASTVisitor<Scanner> {
 public:
  Scanner(Unit& unit, const TokenLocations& locations) : unit_(unit), locations_(locations) {
    watchedNames_.emplace_back("clock");
  }

  /// Only the user's host code can launch.
  bool shouldSkipFunctionBody(clang::Decl* declaration) override {
    const clang::FunctionDecl* function = declaration->getAsFunction();
    return function == nullptr || !tokenAt(function->getLocation()) || isKernel(function) ||
           isOwnAicore(*function);
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    // The others are of the precompiled header, which to load would take time.
    for (clang::Decl* declaration : context.getTranslationUnitDecl()->noload_decls())
      TraverseDecl(declaration);
  }

  bool TraverseDecl(clang::Decl* declaration) {
    if (declaration == nullptr) return true;
    const clang::SourceLocation location = declaration->getLocation();
    const clang::SourceManager& sources = declaration->getASTContext().getSourceManager();
    if (location.isValid() && sources.isInSystemHeader(sources.getExpansionLoc(location))) {
      return true;
    }
    return RecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool VisitFunctionDecl(clang::FunctionDecl* function) {
    const bool defined = function->hasSkippedBody() || function->doesThisDeclarationHaveABody();
    if (defined && isKernel(function) && tokenAt(function->getLocation())) addKernel(*function);
    if (!isOwnAicore(*function)) addHostUse(function->getLocation(), {function});
    if (const auto* method = dyn_cast<clang::CXXMethodDecl>(function); method != nullptr && defined)
      addMemberNames(*method);
    return true;
  }

  bool VisitValueDecl(clang::ValueDecl* value) {
    if (value->getIdentifier() == nullptr || !tokenAt(value->getLocation()) ||
        isa<clang::ParmVarDecl>(value))
      return true;
    const std::string name = value->getNameAsString();
    const auto* variable = dyn_cast<clang::VarDecl>(value);
    const bool isOpenArray = variable != nullptr && variable->getType()->isIncompleteArrayType();
    const bool isGlobalName = value->getDeclContext()->getRedeclContext()->isFileContext();
    if (isGlobalName && isOpenArray) watchedNames_.push_back(name);
    if (isGlobalName && llvm::is_contained(watchedNames_, name)) unit_.globalNames.push_back(name);
    return true;
  }

  bool VisitDeclRefExpr(clang::DeclRefExpr* name) {
    return addHostUse(name->getLocation(), {name->getDecl()});
  }
  bool VisitMemberExpr(clang::MemberExpr* name) {
    return addHostUse(name->getMemberLoc(), {name->getMemberDecl()});
  }
  bool VisitOverloadExpr(clang::OverloadExpr* name) {
    return addHostUse(name->getNameLoc(), {name->decls_begin(), name->decls_end()});
  }

  bool VisitCUDAKernelCallExpr(clang::CUDAKernelCallExpr* launch) {
    if (!addLaunch(*launch, *launch->getCallee())) return true;
    for (const clang::Expr* argument : launch->arguments()) {
      const auto first = tokenAt(argument->getBeginLoc());
      const auto last = tokenAt(argument->getEndLoc());
      if (first && last && argument->getType()->isPointerType())
        unit_.launches.back().pointers.push_back({*first, *last});
    }
    return true;
  }

  /// A call that Clang rejects leaves this node. A stub may still accept its arguments, and if not,
  /// the back end says what is wrong with them.
  bool VisitRecoveryExpr(clang::RecoveryExpr* call) {
    const auto parts = call->subExpressions();
    if (!parts.empty() && isa<clang::DeclRefExpr, clang::OverloadExpr>(parts.front())) {
      addLaunch(*call, *parts.front());
    }
    return true;
  }

 private:
  std::optional<TokenIndex> tokenAt(clang::SourceLocation location) const {
    const auto found = locations_.find(location.getRawEncoding());
    return found == locations_.end() ? std::nullopt : std::optional(found->second);
  }

  void addMemberNames(const clang::CXXMethodDecl& method) {
    const auto at = tokenAt(method.getLocation());
    if (!at || !runsOnDevice(method)) return;
    for (const std::string& name : watchedNames_) {
      const clang::DeclarationName wanted = &method.getASTContext().Idents.get(name);
      for (const clang::DeclContext* scope = method.getParent(); scope->isRecord();
           scope = scope->getParent()) {
        if (llvm::cast<clang::CXXRecordDecl>(scope)->hasMemberName(wanted))
          unit_.memberNames.push_back({name, *at});
      }
    }
  }

  bool addLaunch(const clang::Expr& call, const clang::Expr& callee) {
    const auto first = tokenAt(callee.getBeginLoc());
    const auto last = tokenAt(call.getEndLoc());
    if (!first || !last) return false;
    unit_.launches.push_back({{*first, *last}, classify(*callee.IgnoreParenImpCasts())});
    return true;
  }

  bool addHostUse(clang::SourceLocation location,
                  const std::vector<const clang::NamedDecl*>& meanings) {
    const auto at = tokenAt(location);
    if (!at || unit_.clashes.empty()) return true;
    HostUse use{*at};
    for (const clang::NamedDecl* meaning : meanings) {
      const clang::FunctionDecl* function = meaning->getUnderlyingDecl()->getAsFunction();
      if (function == nullptr) continue;
      for (const clang::FunctionDecl* declaration : function->redecls()) {
        if (const auto declared = tokenAt(declaration->getLocation()))
          use.declarations.push_back(*declared);
      }
    }
    if (!use.declarations.empty()) unit_.hostUses.push_back(std::move(use));
    return true;
  }

  Name nameOf(const clang::NamedDecl& parameter, const std::string& madeUp) const {
    if (parameter.getIdentifier() != nullptr) {
      return {parameter.getNameAsString(), std::nullopt, parameter.isParameterPack()};
    }
    return {madeUp, tokenAt(parameter.getLocation()), parameter.isParameterPack()};
  }

  void addKernel(const clang::FunctionDecl& function) {
    const TokenIndex nameAt = *tokenAt(function.getLocation());
    if (isa<clang::CXXMethodDecl>(function) || !function.getReturnType()->isVoidType()) {
      unit_.problems.push_back({nameAt, "a kernel must be a free function that returns void"});
      return;
    }
    const clang::FunctionTypeLoc type = function.getFunctionTypeLoc();
    if (!type) return;  // a declarator that the back end will reject too
    KernelDefinition kernel{.name = function.getNameAsString(),
                            .scopedName = scopedName(function),
                            .qualifiedName = scopedName(function),
                            .nameAt = nameAt,
                            .parametersEnd = tokenAt(type.getRParenLoc()).value_or(nameAt),
                            .templateTakesType = takesTypes(function),
                            .hasStub = hasStub(function),
                            .sharesName = !function.getDeclContext()
                                               ->getRedeclContext()
                                               ->lookup(function.getDeclName())
                                               .isSingleResult()};
    // An explicit specialisation spells its arguments between the name and the parameters.
    for (TokenIndex at = nameAt + 1; at < tokenAt(type.getLParenLoc()).value_or(0); ++at) {
      kernel.qualifiedName += " " + unit_.tokens[at].text;
    }
    for (const clang::FunctionDecl* declaration : function.redecls()) {
      if (const auto at = tokenAt(declaration->getLocation())) kernel.declarations.push_back(*at);
    }
    const HostTypes types(function.getASTContext());
    for (const clang::ParmVarDecl* parameter : function.parameters()) {
      const Name name = nameOf(*parameter, "argument" + std::to_string(kernel.parameters.size()));
      kernel.parameters.push_back({name, tokenAt(parameter->getLocation()).value_or(nameAt),
                                   types.describe(name.text, parameter->getType())});
    }
    if (function.getDescribedFunctionTemplate() != nullptr) addTemplate(function, types, kernel);
    unit_.kernels.push_back(std::move(kernel));
  }

  void addTemplate(const clang::FunctionDecl& function, const HostTypes& types,
                   KernelDefinition& kernel) const {
    bool portable = isUniqueGlobal(function) &&
                    llvm::all_of(function.parameters(), [](const clang::ParmVarDecl* parameter) {
                      return needsNoHeader(parameter->getType());
                    });
    std::string head;
    for (const clang::NamedDecl* parameter :
         *function.getDescribedFunctionTemplate()->getTemplateParameters()) {
      const Name name =
          nameOf(*parameter, "Argument" + std::to_string(kernel.templateParameters.size()));
      const auto* value = dyn_cast<clang::NonTypeTemplateParmDecl>(parameter);
      portable = portable && !name.pack &&
                 (value != nullptr ? needsNoHeader(value->getType())
                                   : isa<clang::TemplateTypeParmDecl>(parameter));
      head += head.empty() ? "template <" : ", ";
      head += (value != nullptr ? types.spell(value->getType()) : "class") + " " + name.text;
      kernel.templateParameters.push_back(name);
      if (name.pack) break;  // any after it are deduced
    }
    if (portable) kernel.templateHead = head + ">";
  }

  static std::vector<bool> takesTypes(const clang::FunctionDecl& function) {
    const clang::FunctionTemplateDecl* pattern = function.getDescribedFunctionTemplate();
    if (pattern == nullptr) pattern = function.getPrimaryTemplate();
    if (pattern == nullptr) return {};
    std::vector<bool> result;
    for (const clang::NamedDecl* parameter : *pattern->getTemplateParameters()) {
      result.push_back(isa<clang::TemplateTypeParmDecl>(parameter));
    }
    return result;
  }

  static std::string scopedName(const clang::FunctionDecl& function) {
    std::string name = "::" + function.getNameAsString();
    for (const clang::DeclContext* scope = function.getDeclContext(); scope != nullptr;
         scope = scope->getParent()) {
      const auto* space = dyn_cast<clang::NamespaceDecl>(scope);
      if (space != nullptr && !space->isAnonymousNamespace()) {
        name.insert(0, "::" + space->getNameAsString());
      }
    }
    return name;
  }

  Unit& unit_;
  const TokenLocations& locations_;
  /// For `Unit::globalNames` and `Unit::memberNames`.
  std::vector<std::string> watchedNames_{std::begin(kThreadBuiltIns), std::end(kThreadBuiltIns)};
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> makeAstScanner(Unit& unit, const TokenLocations& locations) {
  return std::make_unique<Scanner>(unit, locations);
}

}  // namespace foothill::compiler
