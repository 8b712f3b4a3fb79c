cmake_minimum_required(VERSION 3.22)
project(unaligned_row_sum LANGUAGES CXX)

find_package(FoothillSample REQUIRED HINTS ${ASCEND_CANN_PACKAGE_PATH}/lib64/cmake)
add_sample(KERNELS row_sum.cpp HOST main.cpp)
