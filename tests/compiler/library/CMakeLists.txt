# A user's project, which cmake_test.py copies and builds.
cmake_minimum_required(VERSION 3.16)
project(library CXX)
include($ENV{ASCEND_HOME_PATH}/compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake)

ascendc_library(kernels SHARED kernels.asc other/kernels.asc)
ascendc_compile_definitions(kernels PRIVATE $<$<BOOL:ON>:-DOFFSET=${OFFSET}> $<$<BOOL:OFF>:NEVER>)
ascendc_compile_options(kernels PRIVATE -Wall -Werror -forward-options-to-host-compiler -DOPTION=5)
ascendc_include_directories(kernels PRIVATE other)

ascendc_library(with_workspace STATIC workspace.asc)
ascendc_compile_definitions(with_workspace PRIVATE HAVE_WORKSPACE -DHAVE_TILING)

ascendc_fatbin_library(binary binary.asc)

add_executable(program main.asc)
set_source_files_properties(main.asc PROPERTIES LANGUAGE CXX COMPILE_OPTIONS -xc++)
target_compile_options(program PRIVATE -Wall -Werror)
target_link_libraries(program PRIVATE host_intf_pub kernels with_workspace)
