# A project of its own, because it needs Clang and other flags. scripts/fuzz.sh builds it.
cmake_minimum_required(VERSION 3.22)
project(FoothillFuzzers LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
file(REAL_PATH ../../.. root)
find_package(fmt REQUIRED)
include(${root}/compiler/FindClangLibraries.cmake)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_compile_options(-gline-tables-only -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr
                    -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)

set(plumbing build_cache.cpp files.cpp interned.cpp process.cpp settings.cpp)
list(TRANSFORM plumbing PREPEND ${root}/base/src/)
add_library(common STATIC ${plumbing} ${root}/catalog/src/chips.cpp)
target_include_directories(common PUBLIC ${root}/compiler ${root}/base/include
                           ${root}/catalog/include)
target_link_libraries(common PUBLIC fmt::fmt)

add_executable(options_fuzzer options_fuzzer.cpp ${root}/compiler/driver/options.cpp)
target_compile_options(options_fuzzer PRIVATE -O1)
target_link_libraries(options_fuzzer PRIVATE common)

if(TARGET clang_libraries)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/compiler/libclang/*.cpp
       ${root}/compiler/rewriter/*.cpp)
  add_executable(rewriter_fuzzer rewriter_fuzzer.cpp ${sources}
                 ${root}/compiler/linking/shared_clang.cpp)
  target_link_libraries(rewriter_fuzzer PRIVATE common clang_libraries)
endif()
