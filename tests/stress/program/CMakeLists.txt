cmake_minimum_required(VERSION 3.20)
project(stress CXX)
include($ENV{ASCEND_HOME_PATH}/tools/tikcpp/ascendc_kernel_cmake/ascendc.cmake)

ascendc_library(kernels SHARED kernels.asc)
add_executable(program main.cpp)
target_link_libraries(program PRIVATE host_intf_pub kernels)
