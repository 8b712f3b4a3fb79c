cmake_minimum_required(VERSION 3.22)
project(Foothill VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Builds, runs and checks Ascend C kernels on a CPU")

option(FOOTHILL_BUILD_TESTS "Build the test suites" OFF)
option(FOOTHILL_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(FOOTHILL_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/build/Settings.cmake)
include(cmake/build/Precompile.cmake)
include(cmake/build/Parts.cmake)

add_subdirectory(base)
add_subdirectory(catalog)
add_subdirectory(device)
add_subdirectory(analysis)
add_subdirectory(ascendc)
add_subdirectory(runtime)
add_subdirectory(launcher)
add_subdirectory(operators)

add_subdirectory(python)
add_subdirectory(cli)
add_subdirectory(samples)
add_subdirectory(compiler)

include(cmake/install/Install.cmake)
include(cmake/install/Package.cmake)

if(FOOTHILL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(FOOTHILL_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
