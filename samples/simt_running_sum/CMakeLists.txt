cmake_minimum_required(VERSION 3.22)
project(simt_running_sum LANGUAGES CXX)

find_package(FoothillSample REQUIRED HINTS ${ASCEND_CANN_PACKAGE_PATH}/lib64/cmake)
add_sample(KERNELS running_sum.cpp HOST main.cpp)
ascendc_compile_options(ascendc_kernels_${RUN_MODE} PRIVATE --enable-simt)
