#include "backend/messages.h"

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticOptions.h>
#include <clang/Frontend/TextDiagnostic.h>
#include <fmt/core.h>

#include <algorithm>

#include "backend/written_line.h"

namespace foothill::compiler {
namespace {

using Level = clang::DiagnosticsEngine::Level;
using Kind = Message::Kind;

constexpr size_t kMostCandidates = 3;

/// Our classes, and the names that kernels know them by.
constexpr std::pair<std::string_view, std::string_view> kUsersNames[] = {
#define FOOTHILL_CLASS_ELEMENT(Class, Enumerator, fractionBits, code, number, category, bits, \
                               name, KernelType)                                              \
  {"foothill::isa::" #Class, #KernelType}, {#Class, #KernelType},
#include "foothill/catalog/types.def"
    {"foothill::isa::Position", "TPosition"},
    {" __attribute__((noderef))", ""},
    {"__attribute__((noderef))", ""},
};

std::string inUsersNames(std::string text) {
  for (const auto& [ours, theirs] : kUsersNames) {
    for (size_t at = 0; (at = text.find(ours, at)) != std::string::npos; at += theirs.size()) {
      text.replace(at, ours.size(), theirs);
    }
  }
  // Such as 'half' (aka 'half').
  for (size_t at = 0; (at = text.find("' (aka '", at)) != std::string::npos; ++at) {
    const size_t end = text.find("')", at + 1);
    const std::string other = text.substr(at + 7, end - at - 7);
    if (end != std::string::npos && text.substr(0, at).ends_with(other))
      text.erase(at + 1, end + 1 - at);
  }
  return text;
}

std::string placeOf(clang::FullSourceLoc at) {
  if (at.isInvalid()) return "";
  const clang::PresumedLoc place = at.getFileLoc().getPresumedLoc();
  if (place.isInvalid()) return "";
  const std::optional<WrittenLine> written = writtenLineAt(at);
  return fmt::format("{}:{}:{}: ", place.getFilename(), place.getLine(),
                     written ? written->column : place.getColumn());
}

}  // namespace

std::string MessageCollector::render(clang::FullSourceLoc at, Level level, const std::string& text,
                                     llvm::ArrayRef<clang::CharSourceRange> ranges) const {
  if (at.isInvalid() || language_ == nullptr) {
    return fmt::format("{}: {}\n",
                       level == Level::Note      ? "note"
                       : level == Level::Warning ? "warning"
                                                 : "error",
                       text);
  }
  const auto options = llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>();
  options->ShowPresumedLoc = 1;
  options->MacroBacktraceLimit = 2;
  std::string rendered;
  llvm::raw_string_ostream stream(rendered);
  // The steps of a macro of ours say nothing to the user.
  if (owners_->isToolkit(at.getSpellingLoc())) at = at.getFileLoc();
  const std::optional<WrittenLine> written = owners_->isUser(at) ? writtenLineAt(at) : std::nullopt;
  if (written) options->ShowCarets = 0;
  clang::TextDiagnostic(stream, *language_, options.get())
      .emitDiagnostic(at, level, text, ranges, {});
  // The way to a file of the user's may lead through files that we generated.
  rendered = stream.str();
  while (owners_->isUser(at) && rendered.starts_with("In file included from "))
    rendered.erase(0, rendered.find('\n') + 1);
  if (!written) return rendered;
  rendered.insert(rendered.find('\n') + 1, written->excerpt);
  const size_t severity =
      rendered.find(": ", std::string_view(at.getFileLoc().getPresumedLoc().getFilename()).size());
  return placeOf(at) + rendered.substr(severity + 2);
}

void MessageCollector::add(const Violation& violation, const clang::SourceManager& sources) {
  const clang::FullSourceLoc at(violation.at, sources);
  const clang::PresumedLoc line = at.getPresumedLoc();
  // One line may draw the same cure from each of its operators, and from each instance of a
  // template.
  if (line.isInvalid() || !ruledLines_
                               .insert(fmt::format("{}:{} {}", line.getFilename(), line.getLine(),
                                                   violation.notes.back()))
                               .second)
    return;
  std::string text =
      render(at, strict_ ? Level::Error : Level::Warning, violation.message + " [device-language]");
  for (const std::string& note : violation.notes)
    text += fmt::format("{}note: {}\n", placeOf(at), inUsersNames(note));
  messages.push_back({Kind::Rule, text, placeOf(at), violation.message});
}

void MessageCollector::addObstacle(const std::string& cause) {
  messages.push_back({Kind::Obstacle, fmt::format("error: {}\n", cause), "", cause});
}

bool MessageCollector::has(Kind kind) const {
  return std::ranges::count(messages, kind, &Message::kind) != 0;
}

void MessageCollector::HandleDiagnostic(Level level, const clang::Diagnostic& diagnostic) {
  DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
  llvm::SmallString<128> formatted;
  diagnostic.FormatDiagnostic(formatted);
  std::string text = inUsersNames(formatted.str().str());
  clang::FullSourceLoc at;
  if (diagnostic.hasSourceManager() && owners_ != nullptr)
    at = clang::FullSourceLoc(diagnostic.getLocation(), diagnostic.getSourceManager());
  if (level == Level::Note) return addNote(at, text, diagnostic);
  takesNotes_ = awaitsUser_ = false;
  if (level < Level::Warning) return;

  const unsigned id = diagnostic.getID();
  const std::string option = clang::DiagnosticIDs::getWarningOptionForDiag(id).str();
  const bool isDebugging = at.isValid() && debugRegions_->contains(at);
  if (option.starts_with("c++11-narrowing")) {
    if (isDebugging || !owners_->isUser(at)) return;
    return add({at.getFileLoc(),
                text,
                {"braces allow no narrowing; write a static_cast to the member's type"}},
               at.getManager());
  }
  Kind kind = level == Level::Warning ? Kind::Warning : Kind::Obstacle;
  const bool isPromoted = !option.empty() && !clang::DiagnosticIDs::isDefaultMappingAsError(id);
  if (kind == Kind::Obstacle && at.isValid() && !isPromoted && !isDebugging &&
      id != clang::diag::err_pp_file_not_found) {
    awaitsUser_ = !owners_->isUser(at);
    if (!awaitsUser_) kind = Kind::Error;
  }
  const std::string suffix = option.empty() ? "" : fmt::format(" [-W{}]", option);
  messages.push_back(
      {kind, render(at, level, text + suffix, diagnostic.getRanges()), placeOf(at), text});
  takesNotes_ = true;
  candidates_.clear();
}

void MessageCollector::addNote(clang::FullSourceLoc at, const std::string& text,
                               const clang::Diagnostic& diagnostic) {
  if (!takesNotes_) return;
  Message& message = messages.back();
  if (at.isInvalid() || !owners_->isToolkit(at)) {
    if (awaitsUser_ && owners_->isUser(at) && !debugRegions_->contains(at)) {
      message.kind = Kind::Error;
      message.place = placeOf(at);
      awaitsUser_ = false;
    }
    message.text += render(at, Level::Note, text, diagnostic.getRanges());
    return;
  }
  // A call has many overloads, which mostly fail for one reason, or for their number of parameters.
  const bool isCandidate = text.starts_with("candidate") && text.find(": ") != std::string::npos;
  // The overloads of foothill/ascendc/addresses.h are not for calls.
  const bool isForPointers = text.find("'PointersResult'") != std::string::npos;
  if (!isCandidate || isForPointers || text.find(": requires ") != std::string::npos ||
      candidates_.size() == kMostCandidates)
    return;
  const std::string reason = text.substr(text.find(": ") + 2);
  if (candidates_.insert(reason).second)
    message.text += fmt::format("{}note: one form does not fit: {}\n", message.place, reason);
}

}  // namespace foothill::compiler
