cmake_minimum_required(VERSION 3.22)
project(matrix_product LANGUAGES CXX)

find_package(FoothillSample REQUIRED HINTS ${ASCEND_CANN_PACKAGE_PATH}/lib64/cmake)
add_sample(KERNELS matrix_product.cpp HOST main.cpp)
