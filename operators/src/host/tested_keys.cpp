#include "host/tested_keys.h"

#include <fmt/core.h>

#include <cstdlib>
#include <string>

namespace foothill::operators {
namespace {

/// What stands before the parenthesis that closes one that is open, with no brackets or spaces.
std::string bareArgument(std::string_view text) {
  std::string bare;
  int open = 1;
  for (const char letter : text) {
    if (letter == '(') ++open;
    if (letter == ')' && --open == 0) break;
    if (std::string_view("()' \t\n").find(letter) == std::string_view::npos) bare += letter;
  }
  return bare;
}

}  // namespace

TestedKeys findTestedKeys(std::string_view text, uint64_t key) {
  // That is what TILING_KEY_IS(n) becomes, up to n.
  const std::string test = fmt::format("({}UL == (", key);
  TestedKeys found;
  found.hasTemplateKey = text.find("kFoothillKeySelections") != std::string_view::npos;
  for (size_t at = 0; (at = text.find(test, at)) != std::string_view::npos;) {
    at += test.size();
    const std::string argument = bareArgument(text.substr(at));
    char* end = nullptr;
    const uint64_t number = std::strtoull(argument.c_str(), &end, 0);
    if (end != argument.c_str() &&
        std::string_view(end).find_first_not_of("uUlL") == std::string_view::npos) {
      found.keys.insert(number);
    } else {
      found.areAll = false;
    }
  }
  return found;
}

}  // namespace foothill::operators
