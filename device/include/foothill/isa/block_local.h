// Variables of which each core has its own copy. The linker gathers those of one program or
// shared library in one section.
#pragma once

extern "C" {
[[gnu::weak, gnu::visibility("hidden")]] extern char __start_foothill_block_local[];
[[gnu::weak, gnu::visibility("hidden")]] extern char __stop_foothill_block_local[];
}

namespace foothill::isa {

/// Makes a section known for as long as its library is loaded. An empty one is ignored.
class BlockLocalSection {
 public:
  BlockLocalSection(char* begin, const char* end);
  ~BlockLocalSection();
  BlockLocalSection(const BlockLocalSection&) = delete;
  BlockLocalSection& operator=(const BlockLocalSection&) = delete;

 private:
  char* begin_;
};

}  // namespace foothill::isa
