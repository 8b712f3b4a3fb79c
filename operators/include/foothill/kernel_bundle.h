// Puts the text of an operator's kernel into its host library, so that the library needs no other
// file, wherever it is copied or linked. Generated code includes this.
#pragma once

namespace foothill {

/// `records` is a run of records that ends with a zero byte. A record is a letter and two strings,
/// each of which ends with a zero byte.
void addKernelBundle(const char* records);

}  // namespace foothill

/// A source file or header, by its absolute path.
#define FOOTHILL_KERNEL_FILE(path) FOOTHILL_KERNEL_FILE_AS(path, path)
/// The same, where messages and findings should give it another absolute path.
#define FOOTHILL_KERNEL_FILE_AS(name, path) ".asciz \"F" name "\"\n.incbin \"" path "\"\n.byte 0\n"

/// A compiler option for the operator `type`, or for all if that is empty. Here and below, `type`
/// may end in `@` and the one family of chips that the record is for.
#define FOOTHILL_KERNEL_OPTION(type, option) ".asciz \"O" type "\", \"" option "\"\n"

/// The source file of the operator `type`, by the end of its path, where it is not the usual one.
#define FOOTHILL_KERNEL_SOURCE(type, path) ".asciz \"S" type "\", \"" path "\"\n"

#define FOOTHILL_KERNEL_BUNDLE(records)                                                    \
  asm(".pushsection .rodata\nfoothill_kernel_bundle:\n" records ".byte 0\n.popsection\n"); \
  extern "C" __attribute__((visibility("hidden"))) const char foothill_kernel_bundle[];    \
  __attribute__((constructor)) static void addBundle() {                                   \
    ::foothill::addKernelBundle(foothill_kernel_bundle);                                   \
  }
