cmake_minimum_required(VERSION 3.22)
project(mixed_kernel LANGUAGES CXX)

find_package(FoothillSample REQUIRED HINTS ${ASCEND_CANN_PACKAGE_PATH}/lib64/cmake)
add_sample(KERNELS mixed_kernel.cpp HOST main.cpp)
