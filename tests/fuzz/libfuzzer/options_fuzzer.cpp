// The command line of bisheng and ccec, with an argument on each line of the input.
#include <sstream>

#include "driver/options.h"
#include "input.h"

namespace {

using namespace foothill::compiler;
using namespace foothill::fuzz;

/// All that the parser made of the arguments, or its error. Any other exception is a finding.
Words outcomeOf(const Words& arguments) {
  try {
    const Options options = parseOptions(arguments);
    require(options.chip != nullptr, "there is always a chip");
    Words outcome = {options.output, std::string(options.chip->name), options.dependencies.target};
    append(outcome, options.flags);
    append(outcome, options.forcedIncludes);
    for (const Input& input : options.inputs) outcome.push_back(input.text);
    return outcome;
  } catch (const std::runtime_error& error) {
    require(*error.what() != '\0', "an error has a message");
    return {error.what()};
  }
}

std::string quotedForFile(const std::string& word) {
  std::string text = "'";
  for (const char letter : word) text += {'\\', letter};
  return text + "'\n";
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  for (const char* name : {"a.asc", "b.cpp", "c.c", "d.o"}) writeAfresh(name, "");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string text = confined(data, size);
  if (text.find('\0') != std::string::npos) return -1;  // no argument can hold one
  writeAfresh("raw", text);
  outcomeOf({"@raw"});

  Words arguments;
  std::string listed;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    arguments.push_back(line);
    listed += quotedForFile(line);
  }
  writeAfresh("listed", listed);
  const Words direct = outcomeOf(arguments);
  if (std::ranges::none_of(arguments, [](const auto& word) { return word.starts_with('@'); })) {
    require(direct == outcomeOf({"@listed"}), "a response file means what its words do");
  }
  return 0;
}
