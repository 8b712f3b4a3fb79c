cmake_minimum_required(VERSION 3.22)
project(register_softmax LANGUAGES CXX)

find_package(FoothillSample REQUIRED HINTS ${ASCEND_CANN_PACKAGE_PATH}/lib64/cmake)
add_sample(KERNELS register_softmax.cpp HOST main.cpp)
