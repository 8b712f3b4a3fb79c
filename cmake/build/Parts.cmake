# One shared library holds all the state. Each top-level folder is a part of it. It is linked twice:
# `foothill_installed` hides its internals, and `foothill` shows them to the tests and benchmarks.
set(foothill_libraries foothill foothill_installed)
foreach(library IN LISTS foothill_libraries)
  add_library(${library} SHARED)
  # The library registers an exit handler and owns threads, so it is never unloaded.
  target_link_options(${library} PRIVATE LINKER:-z,defs LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
endforeach()

set(exports ${CMAKE_CURRENT_LIST_DIR}/exports.map)
target_link_options(foothill_installed PRIVATE -Xlinker --version-script=${exports})
set_target_properties(foothill_installed PROPERTIES OUTPUT_NAME foothill LINK_DEPENDS ${exports}
                      LIBRARY_OUTPUT_DIRECTORY installed INSTALL_RPATH "$ORIGIN/foothill")

target_link_libraries(foothill PRIVATE -Wl,--whole-archive foothill_base foothill_catalog
                      -Wl,--no-whole-archive)
target_include_directories(foothill INTERFACE base/include catalog/include)

# foothill_add_foundation(NAME)
# Builds the folder's src/ into a static library that uses nothing of ours, so that the programs can
# link it without the rest.
function(foothill_add_foundation name)
  file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
  add_library(foothill_${name} STATIC ${sources})
  target_include_directories(foothill_${name} PUBLIC include)
  target_link_libraries(foothill_${name} PUBLIC fmt::fmt)
endfunction()

# foothill_add_part(NAME [USES part...] [LIBRARIES target...])
# Builds the folder's src/ into the library, and installs its include/. A part sees only the headers
# of the parts it USES.
function(foothill_add_part name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
  list(TRANSFORM arg_USES PREPEND foothill_)
  add_library(foothill_${name} OBJECT ${sources})
  target_include_directories(foothill_${name} PUBLIC include PRIVATE src)
  # At -O2 alone, GCC vectorises no loop whose length it does not know.
  target_compile_options(foothill_${name} PRIVATE -fno-semantic-interposition -ftree-vectorize)
  target_link_libraries(foothill_${name} PUBLIC ${arg_USES}
                        PRIVATE fmt::fmt Threads::Threads ${arg_LIBRARIES})
  foothill_precompile(foothill_${name})
  foreach(library IN LISTS foothill_libraries)
    target_link_libraries(${library} PRIVATE foothill_${name})
  endforeach()
  target_include_directories(foothill INTERFACE include)
  # The folders named here hold internal C++20 headers.
  install(DIRECTORY include/ DESTINATION include
          REGEX "/include/foothill/(device|analysis|runtime|launcher|operators)$" EXCLUDE)
endfunction()
