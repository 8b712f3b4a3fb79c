# The wheel's rewriter: the objects of foothill-rewrite, linked with Clang's static libraries. It is
# built only on request, and installed as the component `wheel`.
set(clang_parts Tooling CodeGen Frontend Driver Parse Serialization Sema APINotes Analysis Edit
                ASTMatchers AST Rewrite Lex Support Basic)
list(TRANSFORM clang_parts REPLACE ".+" "${FOOTHILL_FOUND_LLVM}/lib*/libclang\\0.a")
# Older versions lack some of these parts.
file(GLOB clang_archives ${clang_parts})
file(GLOB llvm_archives ${FOOTHILL_FOUND_LLVM}/lib*/libLLVM*.a)
if(NOT clang_archives OR NOT llvm_archives)
  return()
endif()

add_executable(static_rewriter EXCLUDE_FROM_ALL linking/static_clang.cpp
               "$<FILTER:$<TARGET_OBJECTS:foothill-rewrite>,EXCLUDE,/shared_clang\\.cpp|/cmake_pch>")
add_dependencies(static_rewriter foothill-rewrite)
set_target_properties(static_rewriter PROPERTIES OUTPUT_NAME foothill-rewrite
                      RUNTIME_OUTPUT_DIRECTORY static)
target_link_options(static_rewriter PRIVATE LINKER:--gc-sections,--as-needed,--strip-all)
target_link_libraries(static_rewriter PRIVATE compiler_common clang_headers
                      -Wl,--start-group ${clang_archives} ${llvm_archives} -Wl,--end-group
                      Threads::Threads ${CMAKE_DL_LIBS})
# Which of these LLVM calls depends on its version and its build. They need no development files.
foreach(soname libz.so.1 libzstd.so.1 libtinfo.so.6)
  unset(library)
  find_library(library ${soname} HINTS ${FOOTHILL_FOUND_LLVM}/lib NO_CACHE)
  if(library)
    target_link_libraries(static_rewriter PRIVATE ${library})
  endif()
endforeach()

set(for_wheel COMPONENT wheel EXCLUDE_FROM_ALL)
install(TARGETS static_rewriter DESTINATION libexec/foothill ${for_wheel})

# The largest of the built-in headers are for other CPUs.
set(foreign "altivec|arm_cde|arm_mve|hexagon|hvx|opencl|ppc_|riscv|vecintrin|velintrin")
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  string(APPEND foreign "|arm_")
endif()
file(REAL_PATH ${FOOTHILL_CLANG_RESOURCES}/include builtin_headers)
install(DIRECTORY ${builtin_headers}/ DESTINATION libexec/foothill/clang/include ${for_wheel}
        REGEX "/(${foreign})[^/]*$" EXCLUDE)
