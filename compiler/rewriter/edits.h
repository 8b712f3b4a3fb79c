// Changes to tokens, and the files that result. Every line stays where it was.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rewriter/unit.h"

namespace foothill::compiler {

/// No text that is added may hold a line break.
class Edits {
 public:
  void insertBefore(TokenIndex at, const std::string& text) { changes_[at].before += text; }
  void insertAfter(TokenIndex at, const std::string& text) { changes_[at].after += text; }
  void replace(TokenRange range, const std::string& text);

  /// The text of each of the unit's files. A macro invocation that holds a changed token is
  /// written out expanded. The #include of file `i` comes to name `includeNames[i]`.
  std::vector<std::string> apply(const Unit& unit,
                                 const std::vector<std::string>& includeNames) const;

 private:
  struct Change {
    std::string before;
    std::optional<std::string> text;
    std::string after;
  };

  std::string changedText(const Unit& unit, TokenIndex at) const;

  std::map<TokenIndex, Change> changes_;
};

}  // namespace foothill::compiler
