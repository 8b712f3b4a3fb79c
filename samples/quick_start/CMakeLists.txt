# The older form of project: the host compiler builds everything in cpu mode, and ccec otherwise.
cmake_minimum_required(VERSION 3.22)
project(quick_start LANGUAGES CXX)

find_package(FoothillSample REQUIRED HINTS ${ASCEND_CANN_PACKAGE_PATH}/lib64/cmake)
set(program ${PROJECT_BINARY_DIR}/ascendc_kernels_bbit)

if(RUN_MODE STREQUAL cpu)
  find_package(tikicpulib REQUIRED HINTS ${ASCEND_CANN_PACKAGE_PATH}/tools/tikicpulib/lib/cmake)
  add_executable(ascendc_kernels_bbit add_custom.cpp main.cpp)
  target_include_directories(ascendc_kernels_bbit PRIVATE ${FOOTHILL_SAMPLE_INCLUDE_DIR})
  target_link_libraries(ascendc_kernels_bbit PRIVATE tikicpulib::${SOC_VERSION} ascendcl)
else()
  set(target --cce-soc-version=${SOC_VERSION})
  if(CORE_TYPE)
    string(REPLACE VectorCore VecCore core ${CORE_TYPE})
    list(APPEND target --cce-soc-core-type=${core})
  endif()
  add_custom_target(ccec_build ALL WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM
    COMMAND ${ASCEND_CANN_PACKAGE_PATH}/bin/ccec ${target} -x cce add_custom.cpp -x c++ main.cpp
            -O2 -std=c++17 -I${FOOTHILL_SAMPLE_INCLUDE_DIR} -I${ASCEND_CANN_PACKAGE_PATH}/include
            -L${ASCEND_CANN_PACKAGE_PATH}/lib64 -lascendcl -o ${program})
endif()
install(PROGRAMS ${program} DESTINATION bin)
