#include "debug/output.h"

#include <fmt/core.h>

#include <clocale>
#include <cstdio>
#include <cstdlib>

#include "foothill/device/core.h"
#include "foothill/isa/threads.h"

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
  const std::string text = formatAsDevice(format, arguments);
  printLabelled(text);
  return static_cast<int>(text.size());
}

}  // namespace

std::string formatAsDevice(const char* format, va_list arguments) {
  // A device knows no locale, whatever the host program has chosen.
  static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  const locale_t hosts = uselocale(plain);
  char* text = nullptr;
  const int length = vasprintf(&text, format, arguments);
  uselocale(hosts);
  if (length < 0) return {};
  std::string result(text, length);
  std::free(text);
  return result;
}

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
  // A device puts no label before what a SIMT thread prints.
  if (core == nullptr || core->info().entry != Entry::Stream ||
      isa::foothill_thread_place() != nullptr) {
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

// foothill/ascendc/plain_printf.h sends a kernel file's calls of the C library here.
extern "C" {

int foothill_printf(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = printFormatted(format, arguments);
  va_end(arguments);
  return length;
}

int __vfprintf_chk(FILE* stream, int level, const char* format, va_list arguments);

int foothill_printf_chk(int level, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = isa::insideKernel() ? printFormatted(format, arguments)
                                         : __vfprintf_chk(stdout, level, format, arguments);
  va_end(arguments);
  return length;
}

int foothill_puts(const char* text) { return foothill_printf("%s\n", text); }

int foothill_putchar(int letter) {
  return foothill_printf("%c", letter) < 0 ? EOF : static_cast<unsigned char>(letter);
}

}  // extern "C"
}  // namespace foothill::device
