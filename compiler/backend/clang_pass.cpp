#include "backend/clang_pass.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>

#include <optional>

#include "backend/code_generator.h"
#include "language/fallback_names.h"
#include "libclang/header_watcher.h"

namespace foothill::compiler {
namespace {

using Kind = Message::Kind;
using Consumers = std::vector<std::unique_ptr<clang::ASTConsumer>>;

/// Lists the declarations that are not from the precompiled header.
class DeclarationLister : public clang::ASTConsumer {
 public:
  explicit DeclarationLister(std::vector<const clang::Decl*>& list) : list_(list) {}

 private:
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    list_.insert(list_.end(), group.begin(), group.end());
    return true;
  }

  std::vector<const clang::Decl*>& list_;
};

class Action : public clang::ASTFrontendAction {
 public:
  /// `header` may be null.
  Action(const ClangRequest& request, const PrecompiledHeader* header, bool& headerFits,
         MessageCollector& messages)
      : request_(request), header_(header), headerFits_(headerFits), messages_(messages) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    // Clang goes on after a flag that it does not know.
    if (messages_.has(Kind::Obstacle)) return nullptr;
    clang::Preprocessor& preprocessor = compiler.getPreprocessor();
    owners_.emplace(compiler.getSourceManager(), request_.toolkitHeaders);
    auto regions = std::make_unique<DebugRegions>(preprocessor);
    debugRegions_ = regions.get();
    preprocessor.addPPCallbacks(std::move(regions));
    messages_.watch(*owners_, *debugRegions_);
    HeaderWatcher* headerWatcher = nullptr;
    if (header_ != nullptr) {
      auto watcher = std::make_unique<HeaderWatcher>(*header_, compiler.getSourceManager(),
                                                     request_.toolkitHeaders, headerFits_);
      headerWatcher = watcher.get();
      preprocessor.addPPCallbacks(std::move(watcher));
    }
    auto names = std::make_unique<FallbackNames>();
    preprocessor.setTokenWatcher([headerWatcher, &names = *names](const clang::Token& token) {
      if (headerWatcher != nullptr) headerWatcher->onToken(token);
      names.onToken(token);
    });

    Consumers consumers;
    consumers.push_back(std::move(names));
    consumers.push_back(std::make_unique<DeclarationLister>(declarations_));
    if (!request_.object.empty())
      generator_ = consumers.emplace_back(makeCodeGenerator(compiler)).get();
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    clang::CompilerInstance& compiler = getCompilerInstance();
    if ((header_ != nullptr && !headerFits_) || compiler.getDiagnostics().hasErrorOccurred())
      return;

    clang::Preprocessor& preprocessor = compiler.getPreprocessor();
    const clang::MacroInfo* aicore =
        preprocessor.getMacroInfo(preprocessor.getIdentifierInfo("__aicore__"));
    const Compilation compilation{compiler.getASTContext(), *owners_, *debugRegions_,
                                  *request_.chip, aicore != nullptr && aicore->getNumTokens() != 0};
    // The check loads more of the precompiled header, which adds to the list.
    const std::vector<const clang::Decl*> declarations = std::move(declarations_);
    for (const Violation& violation : checkDeviceCode(compilation, declarations)) {
      messages_.add(violation, compiler.getSourceManager());
    }
    if (generator_ == nullptr || (request_.strict && messages_.has(Kind::Rule))) return;
    if (const auto error = writeObject(compiler, *generator_, compilation, request_.object))
      messages_.addObstacle(*error);
  }

  const ClangRequest& request_;
  const PrecompiledHeader* header_;
  bool& headerFits_;
  MessageCollector& messages_;
  std::optional<FileOwners> owners_;
  const DebugRegions* debugRegions_ = nullptr;
  clang::ASTConsumer* generator_ = nullptr;
  std::vector<const clang::Decl*> declarations_;
};

/// Empty if the file must be read again without the header.
std::optional<std::vector<Message>> runWith(const ClangRequest& request,
                                            const PrecompiledHeader* header) {
  Words flags = request.flags;
  append(flags, {"-c", "-Qunused-arguments"});
  if (header != nullptr) append(flags, {"-include-pch", header->file});
  MessageCollector collector(request.strict);
  bool headerFits = false;
  const bool succeeded =
      runClang(Purpose::Compile, flags, request.source,
               std::make_unique<Action>(request, header, headerFits, collector), collector);
  if (header != nullptr && !headerFits) return std::nullopt;
  if (!succeeded && !collector.has(Kind::Error) && !collector.has(Kind::Obstacle))
    collector.addObstacle("Clang crashed");
  return std::move(collector.messages);
}

}  // namespace

std::vector<Message> runClangPass(const ClangRequest& request) {
  if (const auto header =
          PrecompiledHeader::find(Purpose::Compile, request.flags, request.toolkitHeaders)) {
    if (auto messages = runWith(request, &*header)) return std::move(*messages);
  }
  return *runWith(request, nullptr);
}

}  // namespace foothill::compiler
