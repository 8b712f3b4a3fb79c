cmake_minimum_required(VERSION 3.22)
project(softmax LANGUAGES CXX)

find_package(FoothillSample REQUIRED HINTS ${ASCEND_CANN_PACKAGE_PATH}/lib64/cmake)
add_sample(KERNELS softmax_custom.cpp HOST main.cpp)
target_link_libraries(ascendc_kernels_bbit PRIVATE tiling_api)
