cmake_minimum_required(VERSION 3.22)
project(mx_matmul LANGUAGES CXX)

find_package(FoothillSample REQUIRED HINTS ${ASCEND_CANN_PACKAGE_PATH}/lib64/cmake)
add_sample(KERNELS mx_matmul.cpp HOST main.cpp)
target_compile_definitions(ascendc_kernels_bbit PRIVATE SOC_VERSION="${SOC_VERSION}")
target_link_libraries(ascendc_kernels_bbit PRIVATE tiling_api platform)
