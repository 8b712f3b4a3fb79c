find_package(benchmark REQUIRED)
find_library(OPENBLAS_LIBRARY openblas REQUIRED)

# Kernels are built as users build them in cpu mode.
file(GLOB kernel_sources CONFIGURE_DEPENDS kernels/*.cpp)
add_library(benchmark_kernels OBJECT ${kernel_sources})
target_compile_options(benchmark_kernels PRIVATE -O0 -g)
target_link_libraries(benchmark_kernels PRIVATE foothill)
# A slow loop around the calls would flatter the ratio of checked to unchecked time.
set_source_files_properties(kernels/irregular.cpp PROPERTIES COMPILE_OPTIONS -O2)

# The work whose baseline is numpy. table/ loads this into Python.
add_library(benchmark_subjects MODULE table/subjects.cpp device.cpp)
target_include_directories(benchmark_subjects PRIVATE . ../operators/builtin/addcdiv/op_api)
target_link_libraries(benchmark_subjects PRIVATE benchmark_kernels opapi)

# Baselines get everything that this CPU has.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(benchmarks ${sources})
target_compile_options(benchmarks PRIVATE -O3 -march=native)
target_compile_definitions(benchmarks PRIVATE HWY_COMPILE_ONLY_STATIC)
target_link_libraries(benchmarks PRIVATE benchmark_kernels foothill benchmark::benchmark_main
                      hwy::hwy Threads::Threads ${OPENBLAS_LIBRARY})
add_dependencies(benchmarks benchmark_subjects)
