# The cpu mode of every generation before .asc files.
cmake_minimum_required(VERSION 3.16)
project(cpu_library CXX)
if(NOT DEFINED ENV{CMAKE_PREFIX_PATH})
  set(CMAKE_PREFIX_PATH ${TOOLKIT}/toolkit/tools/tikicpulib/lib/cmake)
endif()
find_package(tikicpulib REQUIRED)

add_library(kernels SHARED ../square.cpp)
target_link_libraries(kernels PUBLIC tikicpulib::${CHIP})
add_executable(demo ../main.cpp)
target_compile_options(demo PRIVATE -Wall -Werror -DEXPECTED_ARCH=${ARCH})
target_link_libraries(demo PRIVATE kernels ascendcl tiling_api register platform c_sec)
