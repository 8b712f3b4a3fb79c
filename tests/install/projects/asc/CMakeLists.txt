# The CMake language ASC.
cmake_minimum_required(VERSION 3.16)
find_package(ASC REQUIRED)
project(asc LANGUAGES ASC CXX)

add_executable(demo demo.asc)
target_compile_options(demo PRIVATE $<$<COMPILE_LANGUAGE:ASC>:--npu-arch=dav-2201>)
target_link_libraries(demo PRIVATE tiling_api register platform unified_dlog graph_base)
