# "Neo": ascendc_library, in sim or npu mode.
cmake_minimum_required(VERSION 3.16)
project(neo)
set(ASCEND_CANN_PACKAGE_PATH ${TOOLKIT})
include(${TOOLKIT}/tools/tikcpp/ascendc_kernel_cmake/ascendc.cmake)

ascendc_library(kernels SHARED ../square.cpp)
ascendc_compile_definitions(kernels PRIVATE USE_CHEVRONS)
add_executable(demo ../main.cpp)
target_compile_options(demo PRIVATE -Wall -Werror -DUSE_CHEVRONS)
target_link_libraries(demo PRIVATE host_intf_pub kernels tiling_api register platform ascendalog)
