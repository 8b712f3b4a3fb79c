# Defines the targets clang_headers and clang_libraries if Clang's development files exist. Clang's
# own CMake package is of no use: distributions ship it in a state that fails unless every LLVM tool
# is installed.
set(FOOTHILL_LLVM_ROOT "" CACHE PATH "The LLVM installation that the rewriter links")

set(roots ${FOOTHILL_LLVM_ROOT})
if(NOT roots)
  file(GLOB roots /usr/lib/llvm-1[4-9])
  list(REVERSE roots)
  list(APPEND roots ${CMAKE_PREFIX_PATH} $ENV{CONDA_PREFIX} /usr/local /usr)
endif()

foreach(root IN LISTS roots)
  file(GLOB clang ${root}/lib*/libclang-cpp.so)
  file(GLOB llvm ${root}/lib*/libLLVM.so)
  file(GLOB builtin_headers ${root}/lib*/clang/*/include/stddef.h)
  if(clang AND llvm AND builtin_headers AND EXISTS ${root}/include/clang/Tooling/Tooling.h
     AND EXISTS ${root}/include/llvm/Support/JSON.h)
    list(GET clang 0 clang)
    list(GET llvm 0 llvm)
    list(GET builtin_headers -1 resources)
    string(REPLACE /include/stddef.h "" FOOTHILL_CLANG_RESOURCES ${resources})
    add_library(clang_headers INTERFACE IMPORTED)
    target_include_directories(clang_headers INTERFACE ${root}/include)
    # Needed if LLVM was built so, and harmless if not.
    target_compile_options(clang_headers INTERFACE -fno-rtti)
    add_library(clang_libraries INTERFACE IMPORTED)
    target_link_libraries(clang_libraries INTERFACE clang_headers ${clang} ${llvm})
    target_compile_definitions(clang_libraries INTERFACE
                               FOOTHILL_CLANG_RESOURCES="${FOOTHILL_CLANG_RESOURCES}")
    message(STATUS "Found Clang's libraries: ${root}")
    set(FOOTHILL_FOUND_LLVM ${root} CACHE INTERNAL "For the dependencies of the packages")
    break()
  endif()
endforeach()
