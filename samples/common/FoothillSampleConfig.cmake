# find_package(FoothillSample): how the samples and the projects of `foothill new` are built.
get_filename_component(_foothill_prefix "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(ASCEND_CANN_PACKAGE_PATH "${_foothill_prefix}" CACHE PATH "The toolkit's install prefix")
set(RUN_MODE cpu CACHE STRING "cpu, sim or npu")
set(SOC_VERSION Ascend310B4 CACHE STRING "The chip")
set(FOOTHILL_SAMPLE_INCLUDE_DIR "${_foothill_prefix}/share/foothill/samples/common")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include("${ASCEND_CANN_PACKAGE_PATH}/compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake")

# add_sample(KERNELS file... HOST file...)
# Builds the library ascendc_kernels_<mode> and the program ascendc_kernels_bbit, which links it.
function(add_sample)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "KERNELS;HOST")
  ascendc_library(ascendc_kernels_${RUN_MODE} SHARED ${arg_KERNELS})

  add_executable(ascendc_kernels_bbit ${arg_HOST})
  target_include_directories(ascendc_kernels_bbit PRIVATE "${FOOTHILL_SAMPLE_INCLUDE_DIR}")
  target_compile_options(ascendc_kernels_bbit PRIVATE -Wall)
  target_link_libraries(ascendc_kernels_bbit PRIVATE host_intf_pub ascendc_kernels_${RUN_MODE})
  set_target_properties(ascendc_kernels_bbit PROPERTIES
                        INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
  install(TARGETS ascendc_kernels_bbit RUNTIME DESTINATION bin)
endfunction()
