#include "host/kernel_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace foothill::operators {
namespace {

constexpr size_t kNowhere = std::string::npos;
constexpr std::string_view kSpace = " \t\r\n\\";

bool isWordLetter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

size_t findWord(std::string_view text, std::string_view word, size_t from = 0) {
  for (size_t at = text.find(word, from); at != kNowhere; at = text.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || !isWordLetter(text[at - 1])) &&
        (end == text.size() || !isWordLetter(text[end]))) {
      return at;
    }
  }
  return kNowhere;
}

/// Every line stays where it was.
std::string withoutComments(std::string_view source) {
  std::string text(source);
  for (size_t at = text.find('/'); at != kNowhere && at + 1 < text.size();
       at = text.find('/', at + 1)) {
    if (text[at + 1] != '/' && text[at + 1] != '*') continue;
    const size_t end = text[at + 1] == '/' ? text.find('\n', at) : text.find("*/", at + 2);
    for (const size_t last = std::min(end, text.size() - 2) + 1; at <= last; ++at) {
      if (text[at] == '\n' && at >= end) break;
      if (text[at] != '\n') text[at] = ' ';
    }
    --at;
  }
  return text;
}

std::vector<bool> templateParametersBefore(std::string_view text, size_t end) {
  const size_t start = text.find_last_of(";{}", end) + 1;
  const size_t keyword = findWord(text.substr(0, end), "template", start);
  if (keyword == kNowhere) return {};
  std::vector<bool> takesType;
  for (size_t at = text.find('<', keyword); at < end; at = text.find(',', at)) {
    at = text.find_first_not_of(kSpace, at + 1);
    takesType.push_back(findWord(text, "typename", at) == at || findWord(text, "class", at) == at);
  }
  return takesType;
}

void unquoteTilingConditions(std::string& text) {
  constexpr std::string_view kMacro = "REGISTER_TILING_FOR_TILINGKEY";
  for (size_t at = findWord(text, kMacro); at != kNowhere; at = findWord(text, kMacro, at)) {
    for (; at < text.size() && text[at] != ','; ++at) {
      if (text[at] == '"') text[at] = ' ';
    }
  }
}

/// Leaves `(arguments)` of `kernel<<<...>>>(arguments)`. Such a launch may lack the template
/// arguments that the tiling key gives, and nothing calls the function that holds it.
void blankLaunches(std::string& text, std::string_view code, std::string_view kernelName) {
  for (size_t at = findWord(code, kernelName); at != kNowhere;
       at = findWord(code, kernelName, at + 1)) {
    const size_t open = code.find_first_not_of(kSpace, at + kernelName.size());
    const size_t close = code.find(">>>", open);
    if (close == kNowhere || code.substr(open, 3) != "<<<") continue;
    for (size_t blank = at; blank < close + 3; ++blank) {
      if (kSpace.find(text[blank]) == kNowhere) text[blank] = ' ';
    }
  }
}

}  // namespace

std::string prepareKernelText(const Bundle::Record& file, std::string_view kernelName,
                              std::vector<KernelHead>& heads) {
  std::string text(file.value.starts_with("\xEF\xBB\xBF") ? file.value.substr(3) : file.value);
  unquoteTilingConditions(text);
  const std::string code = withoutComments(text);
  blankLaunches(text, code, kernelName);
  for (size_t at = findWord(code, "__global__"); at != kNowhere;
       at = findWord(code, "__global__", at + 1)) {
    const size_t named = findWord(code, kernelName, at);
    if (named == kNowhere || named > code.find_first_of(";{", at)) continue;
    const size_t line = std::count(code.data(), code.data() + named, '\n') + 1;
    heads.push_back({file.key, line, templateParametersBefore(code, at),
                     fmt::format("FOOTHILL_KEPT_HEAD_{}", heads.size())});
    // A #define would need a line of its own, and move those after it.
    const size_t inserted = text.size() - code.size();
    text.insert(at + inserted,
                fmt::format(R"-(_Pragma("pop_macro(\"{}\")") )-", heads.back().mark));
  }
  return fmt::format("#line 1 \"{}\"\n{}\n", file.key, text);
}

std::string declareMarks(const std::vector<KernelHead>& heads) {
  std::string text;
  for (const KernelHead& head : heads) {
    text += fmt::format("#define {0}\n#pragma push_macro(\"{0}\")\n#undef {0}\n", head.mark);
  }
  return text;
}

}  // namespace foothill::operators
