#include "memory/poison.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

namespace foothill::device {

void poisonPages(std::byte* pages, uint64_t bytes) {
  // The first piece is filled, and the others are copy-on-write views of a file that holds it.
  constexpr uint64_t kPieceBytes = uint64_t{32} << 20;
  if (bytes >= 4 * kPieceBytes) {
    std::memset(pages, kPoison, kPieceBytes);
    const int file = memfd_create("foothill-poison", MFD_CLOEXEC);
    if (write(file, pages, kPieceBytes) == kPieceBytes) {
      while (bytes >= kPieceBytes &&
             mmap(pages, kPieceBytes, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, file, 0) != MAP_FAILED) {
        pages += kPieceBytes;
        bytes -= kPieceBytes;
      }
    }
    close(file);
  }
  std::memset(pages, kPoison, bytes);
}

}  // namespace foothill::device
