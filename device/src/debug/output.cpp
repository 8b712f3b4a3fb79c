#include "debug/output.h"

#include <fmt/core.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "foothill/device/core.h"

namespace foothill::device {
namespace {

struct Cursor : CoreState {
  bool atLineStart = true;
};

std::string labelOf(const Core& core) {
  return fmt::format("[{} Block {}/{}] ", core.id().type == isa::AIV ? "AIV" : "AIC",
                     isa::coreIndex(), core.info().blocks * isa::subBlockCount());
}

int printFormatted(const char* format, va_list arguments) {
  if (!isa::insideKernel()) return std::vfprintf(stdout, format, arguments);
  char* text = nullptr;
  const int length = vasprintf(&text, format, arguments);
  if (length < 0) return length;
  printLabelled({text, static_cast<size_t>(length)});
  std::free(text);
  return length;
}

}  // namespace

void printPlain(std::string_view text) {
  if (text.empty()) return;
  if (!isa::insideKernel()) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    return;
  }
  Core::current().print(text);
  Core::current().state<Cursor>().atLineStart = text.back() == '\n';
}

void printLabelled(std::string_view text) {
  Core* core = Core::currentOrNull();
  if (core == nullptr || core->info().entry != Entry::Stream) {
    printPlain(text);
    return;
  }
  while (!text.empty()) {
    if (core->state<Cursor>().atLineStart) core->print(labelOf(*core));
    const size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
    printPlain(text.substr(0, length));
    text.remove_prefix(length);
  }
}

// No overload can take `printf("text")` away from the C library, and a macro would break other
// people's headers. So the library stands in for the functions that such a call compiles to. They
// do what the C library's do, except inside a kernel.
int standInPrintf(const char* format, ...) __asm__("printf");
int standInCheckedPrintf(int level, const char* format, ...) __asm__("__printf_chk");
int standInPuts(const char* text) __asm__("puts");
int standInPutchar(int letter) __asm__("putchar");

int standInPrintf(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = printFormatted(format, arguments);
  va_end(arguments);
  return length;
}

extern "C" int __vfprintf_chk(FILE* stream, int level, const char* format, va_list arguments);

int standInCheckedPrintf(int level, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = isa::insideKernel() ? printFormatted(format, arguments)
                                         : __vfprintf_chk(stdout, level, format, arguments);
  va_end(arguments);
  return length;
}

int standInPuts(const char* text) { return standInPrintf("%s\n", text); }

int standInPutchar(int letter) {
  return standInPrintf("%c", letter) < 0 ? EOF : static_cast<unsigned char>(letter);
}

}  // namespace foothill::device
