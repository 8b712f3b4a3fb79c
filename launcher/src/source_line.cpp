#include "source_line.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>
#include <unistd.h>

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <set>
#include <string>
#include <string_view>

namespace foothill::launcher {
namespace {

/// A site's file name must outlive it.
const char* keep(std::string_view path) {
  static std::mutex mutex;
  static auto* paths = new std::set<std::string>;
  const std::lock_guard lock(mutex);
  return paths->emplace(path).first->c_str();
}

}  // namespace

std::optional<isa::Site> sourceLineOf(uintptr_t instruction) {
  Dl_info symbol{};
  link_map* module = nullptr;
  if (dladdr1(reinterpret_cast<void*>(instruction), &symbol, reinterpret_cast<void**>(&module),
              RTLD_DL_LINKMAP) == 0) {
    return std::nullopt;
  }
  const std::string file =
      module->l_name[0] == '\0' ? fmt::format("/proc/{}/exe", getpid()) : module->l_name;
  if (file.find('\'') != std::string::npos) return std::nullopt;
  const std::string command =
      fmt::format("addr2line -i -e '{}' {:#x} 2>/dev/null", file, instruction - module->l_addr);
  std::FILE* answer = popen(command.c_str(), "re");
  if (answer == nullptr) return std::nullopt;

  // One "path:line" for each inlined call, the innermost first.
  std::optional<isa::Site> site;
  char text[PATH_MAX];
  while (!site && std::fgets(text, sizeof text, answer) != nullptr) {
    const char* colon = std::strrchr(text, ':');
    if (colon == nullptr) continue;
    const std::string_view path(text, colon - text);
    const auto line = static_cast<uint32_t>(std::strtoul(colon + 1, nullptr, 10));
    const bool isOurs = path.find("/include/foothill/") != std::string_view::npos;
    if (line != 0 && !isOurs) site = isa::Site(keep(path), line);
  }
  pclose(answer);
  return site;
}

}  // namespace foothill::launcher
