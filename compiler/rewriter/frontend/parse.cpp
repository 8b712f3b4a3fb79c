#include "rewriter/frontend/parse.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/Preprocessor.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "common/outputs.h"
#include "libclang/compat.h"
#include "libclang/header_watcher.h"
#include "rewriter/frontend/ast_scan.h"
#include "rewriter/frontend/clean_text.h"
#include "rewriter/marks.h"
#include "rewriter/nesting.h"
#include "rewriter/tokens.h"

namespace foothill::compiler {
namespace {

/// A reading of tokens is cut short by the first that needs the AST.
enum class Depth : uint8_t { Tokens, Ast };

/// Device code alone needs it too, since its overloads may clash.
bool needsAst(const Token& token) { return token.text == kMarkAttribute || token.text == "<<<"; }

/// Records the user's files, their #include lines and their tokens.
class Recorder : public IncludeCallbacks {
 public:
  Recorder(const ParseRequest& request, Depth depth, clang::Preprocessor& preprocessor, Unit& unit,
           TokenLocations& locations)
      : request_(request),
        depth_(depth),
        preprocessor_(preprocessor),
        sources_(preprocessor.getSourceManager()),
        unit_(unit),
        locations_(locations) {}

  void onToken(const clang::Token& token) {
    // A watcher has no other way to stop the parser, which is what this token goes to.
    if (unit_.cutShort) return const_cast<clang::Token&>(token).setKind(clang::tok::eof);
    const std::optional<size_t> file = currentFile();
    if (!file || token.isAnnotation() || token.is(clang::tok::eof)) return;
    const clang::SourceLocation location = token.getLocation();
    if (!locations_.emplace(location.getRawEncoding(), unit_.tokens.size()).second) return;
    unit_.tokens.push_back({onOneLine(preprocessor_.getSpelling(token)), *file, bytesOf(location),
                            location.isMacroID(), opensAssert(token)});
    if (llvm::is_contained(unit_.cxxLinkages, unit_.tokens.size() - 1)) {
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the length follows
      const_cast<clang::Token&>(token).setLiteralData(kCxxLinkage.data());
      const_cast<clang::Token&>(token).setLength(kCxxLinkage.size());
    }
    if (depth_ != Depth::Ast) {
      unit_.cutShort = needsAst(unit_.tokens.back());
      return;
    }
    if (const auto excess = nesting_.add(unit_.tokens.back().text)) {
      unit_.problems.push_back({unit_.tokens.size() - 1, *excess});
      unit_.cutShort = true;
    }
  }

 private:
  struct Directive {
    std::optional<size_t> includer;  ///< empty unless the user's
    bool forced;
    ByteRange bytes;
    std::string name;
  };

  void onInclude(clang::SourceLocation hash, llvm::StringRef name,
                 clang::CharSourceRange nameRange) override {
    const clang::SourceLocation nameStart = nameRange.getBegin();
    const uint32_t end =
        nameStart.isMacroID() ? bytesOf(nameStart).end : sources_.getFileOffset(nameRange.getEnd());
    directive_ = {currentFile(),
                  sources_.getFileID(hash) == preprocessor_.getPredefinesFileID(),
                  {sources_.getFileOffset(hash), end},
                  name.str()};
  }

  void FileChanged(clang::SourceLocation location, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind kind, clang::FileID) override {
    if (reason == ExitFile && open_.back().id != sources_.getFileID(location)) open_.pop_back();
    const clang::FileID id = sources_.getFileID(location);
    if (reason == RenameFile && currentFile()) {
      const clang::PresumedLoc place = sources_.getPresumedLoc(location);
      if (place.isInvalid()) return;
      unit_.files[*currentFile()].lineMarkers.push_back(
          {sources_.getFileOffset(location), place.getFilename(), place.getLine()});
    }
    // A line marker also counts as entering a file.
    if (reason != EnterFile || (!open_.empty() && open_.back().id == id)) return;
    open_.push_back(
        {id, id == preprocessor_.getPredefinesFileID() ? std::nullopt : enter(id, kind)});
  }

  void FileSkipped(const clang::FileEntryRef& file, const clang::Token&,
                   clang::SrcMgr::CharacteristicKind) override {
    // The precompiled header has brought it in, but the user's compiler may have to.
    if (directive_.forced && !llvm::is_contained(copied_, &file.getFileEntry())) {
      unit_.forcedIncludes.push_back({directive_.name, std::nullopt});
    }
    if (directive_.includer && llvm::is_contained(copied_, &file.getFileEntry())) {
      unit_.files[*directive_.includer].inclusions.push_back({directive_.bytes, std::nullopt});
    }
  }

  std::optional<size_t> enter(clang::FileID id, clang::SrcMgr::CharacteristicKind kind) {
    const std::string path = sources_.getFilename(sources_.getLocForStartOfFile(id)).str();
    const bool main = id == sources_.getMainFileID();
    const bool system =
        !main && (clang::SrcMgr::isSystem(kind) || isToolkitHeader(path, request_.toolkitHeaders));
    unit_.dependencies.push_back({path, system});

    std::optional<size_t> file;
    if (main || (!system && (directive_.includer || directive_.forced))) {
      file = unit_.files.size();
      unit_.files.push_back({path, sources_.getBufferData(id).str()});
      copied_.push_back(sources_.getFileEntryForID(id));
    }
    if (directive_.forced) unit_.forcedIncludes.push_back({directive_.name, file});
    if (directive_.includer && file) {
      unit_.files[*directive_.includer].inclusions.push_back({directive_.bytes, file});
    }
    return file;
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition&, clang::SourceRange,
                    const clang::MacroArgs*) override {
    onMacroUse(name);
  }
  void Defined(const clang::Token& name, const clang::MacroDefinition&,
               clang::SourceRange) override {
    onMacroUse(name);
  }
  void Ifdef(clang::SourceLocation, const clang::Token& name,
             const clang::MacroDefinition&) override {
    onMacroUse(name);
  }
  void Ifndef(clang::SourceLocation, const clang::Token& name,
              const clang::MacroDefinition&) override {
    onMacroUse(name);
  }

  void onMacroUse(const clang::Token& name) {
    if (currentFile() &&
        llvm::is_contained(request_.coreMacros, name.getIdentifierInfo()->getName())) {
      unit_.testsCoreKind = true;
    }
  }

  bool opensAssert(const clang::Token& token) const {
    clang::SourceLocation location = token.getLocation();
    if (token.isNot(clang::tok::l_paren) || !sources_.isMacroBodyExpansion(location)) return false;
    return preprocessor_.getImmediateMacroName(location) == "ASSERT" &&
           isToolkitHeader(sources_.getFilename(sources_.getSpellingLoc(location)).str(),
                           request_.toolkitHeaders);
  }

  ByteRange bytesOf(clang::SourceLocation token) const {
    const clang::CharSourceRange range = sources_.getExpansionRange(token);
    const unsigned lastLength =
        clang::Lexer::MeasureTokenLength(range.getEnd(), sources_, preprocessor_.getLangOpts());
    return {sources_.getFileOffset(range.getBegin()),
            sources_.getFileOffset(range.getEnd()) + lastLength};
  }

  std::optional<size_t> currentFile() const {
    return open_.empty() ? std::nullopt : open_.back().file;
  }

  struct OpenFile {
    clang::FileID id;
    std::optional<size_t> file;
  };

  const ParseRequest& request_;
  Depth depth_;
  NestingMeter nesting_;
  clang::Preprocessor& preprocessor_;
  const clang::SourceManager& sources_;
  Unit& unit_;
  TokenLocations& locations_;
  std::vector<OpenFile> open_;
  std::vector<const clang::FileEntry*> copied_;
  Directive directive_{};  ///< the latest
};

class ErrorCollector : public clang::DiagnosticConsumer {
 public:
  ErrorCollector(Unit& unit, const TokenLocations& locations)
      : unit_(unit), locations_(locations) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    noteClash(level, diagnostic);
    if (level < clang::DiagnosticsEngine::Error) return;
    llvm::SmallString<128> message;
    diagnostic.FormatDiagnostic(message);
    std::string place;
    if (diagnostic.hasSourceManager() && diagnostic.getLocation().isValid()) {
      const clang::SourceManager& sources = diagnostic.getSourceManager();
      place = sources.getExpansionLoc(diagnostic.getLocation()).printToString(sources) + ": ";
    }
    unit_.parseErrors.push_back(place + "error: " + message.str().str());
  }

 private:
  void noteClash(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) {
    namespace ids = clang::diag;
    constexpr unsigned kClashes[] = {
        ids::err_redefinition,           ids::err_member_redeclared,
        ids::err_ovl_diff_return_type,   ids::err_conflicting_types,
        ids::err_constructor_redeclared, ids::err_partial_spec_args_match_primary_template};
    const auto found = locations_.find(diagnostic.getLocation().getRawEncoding());
    const bool follows = std::exchange(awaitsEarlier_, false);
    if (found == locations_.end()) return;
    if (follows && level == clang::DiagnosticsEngine::Note)
      unit_.clashes.back().earlier = found->second;
    awaitsEarlier_ = llvm::is_contained(kClashes, diagnostic.getID());
    if (awaitsEarlier_) {
      unit_.clashes.push_back(
          {found->second, std::nullopt, diagnostic.getID() == ids::err_constructor_redeclared});
    }
  }

  Unit& unit_;
  const TokenLocations& locations_;
  bool awaitsEarlier_ = false;
};

/// One reading of the source.
struct Reading {
  Depth depth;
  const PrecompiledHeader* header;  ///< may be null
  bool headerFits = false;
  Unit unit;
  TokenLocations locations;
};

class ParseAction : public clang::ASTFrontendAction {
 public:
  ParseAction(const ParseRequest& request, Reading& reading)
      : request_(request), reading_(reading) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    clang::Preprocessor& preprocessor = compiler.getPreprocessor();
    auto recorder = std::make_unique<Recorder>(request_, reading_.depth, preprocessor,
                                               reading_.unit, reading_.locations);
    std::unique_ptr<HeaderWatcher> watcher;
    if (reading_.header != nullptr) {
      watcher = std::make_unique<HeaderWatcher>(*reading_.header, compiler.getSourceManager(),
                                                request_.toolkitHeaders, reading_.headerFits);
    }
    preprocessor.setTokenWatcher(
        [recorder = recorder.get(), watcher = watcher.get()](const clang::Token& token) {
          if (watcher != nullptr) watcher->onToken(token);
          recorder->onToken(token);
        });
    preprocessor.addPPCallbacks(std::move(recorder));
    if (watcher != nullptr) preprocessor.addPPCallbacks(std::move(watcher));
    return makeAstScanner(reading_.unit, reading_.locations);
  }

  void ExecuteAction() override {
    if (reading_.depth == Depth::Ast) return ASTFrontendAction::ExecuteAction();
    clang::Preprocessor& preprocessor = getCompilerInstance().getPreprocessor();
    preprocessor.EnterMainSourceFile();
    clang::Token token;
    do {
      preprocessor.Lex(token);
    } while (token.isNot(clang::tok::eof));
  }

  const ParseRequest& request_;
  Reading& reading_;
};

/// Reads the source again without `header`, and forgets that, if it does not fit.
Unit read(const ParseRequest& request, Depth depth, std::optional<PrecompiledHeader>& header,
          const std::vector<TokenIndex>& cxxLinkages = {}) {
  Reading reading{depth, header ? &*header : nullptr};
  Unit& unit = reading.unit;
  unit.cxxLinkages = cxxLinkages;
  Words flags = request.flags;
  if (header) append(flags, {"-include-pch", header->file});
  ErrorCollector errors(unit, reading.locations);
  runClang(Purpose::Rewrite, flags, request.source, std::make_unique<ParseAction>(request, reading),
           errors, makeCleaningFileSystem());
  if (header && !reading.headerFits) {
    header.reset();
    return read(request, depth, header, cxxLinkages);
  }
  if (unit.files.empty()) {
    const std::string cause = unit.parseErrors.empty() ? "" : ":\n" + unit.parseErrors.front();
    throw std::runtime_error("cannot parse '" + request.source + "'" + cause);
  }
  for (const std::string& path : header ? header->headers : Words{})
    unit.dependencies.push_back({path, true});
  if (unit.problems.size() > 1 && unit.cutShort) unit.problems.resize(1);
  extractMarks(unit);
  return std::move(unit);
}

/// The "C" of each kernel that shares its name with a function of the C library, such as `sin`.
std::vector<TokenIndex> clashingLinkagesOf(const Unit& unit) {
  std::vector<TokenIndex> literals;
  for (const auto& [at, earlier, isOfConstructors] : unit.clashes) {
    const TokenIndex start = statementStart(unit, at);
    if (earlier || std::ranges::count(marksWithin(unit, {start, at}), "global", &Mark::name) == 0)
      continue;
    auto literal = findAtSameDepth(unit, start, {"\"C\"", "("});
    if (const auto block = enclosingBracket(unit, at); block && literal > at) literal = *block - 1;
    if (literal && textAt(unit, *literal) == "\"C\"") literals.push_back(*literal);
  }
  return literals;
}

}  // namespace

Unit parse(const ParseRequest& request) {
  // Projects compile plain host files as Ascend C too, and those need no AST. The search of the
  // text only guesses which reading to try first.
  const std::string text = readFile(request.source);
  const auto mentions = [&](const char* word) { return text.find(word) != std::string::npos; };
  auto header = PrecompiledHeader::find(Purpose::Rewrite, request.flags, request.toolkitHeaders);
  if (!mentions("__global__") && !mentions("<<<") && !mentions("FOOTHILL_OPERATOR_KERNEL")) {
    Unit unit = read(request, Depth::Tokens, header);
    if (!unit.cutShort) return unit;
  }
  Unit unit = read(request, Depth::Ast, header);
  const std::vector<TokenIndex> linkages = clashingLinkagesOf(unit);
  return linkages.empty() ? std::move(unit) : read(request, Depth::Ast, header, linkages);
}

}  // namespace foothill::compiler
