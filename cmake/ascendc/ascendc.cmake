# Kernel libraries with generated aclrtlaunch headers. Reads SOC_VERSION and RUN_MODE.
if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "ascendc.cmake needs CMake 3.20 or later")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

# This file is reached through symbolic links.
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" _foothill_here)
include("${_foothill_here}/common.cmake")
include("${_foothill_here}/../chips.cmake")
include(GNUInstallDirs)

if(NOT SOC_VERSION)
  list(JOIN FOOTHILL_CHIPS " " _foothill_chips)
  message(FATAL_ERROR "SOC_VERSION is not set; the valid ones are ${_foothill_chips}")
endif()
foothill_chip_definitions(${SOC_VERSION} _foothill_macros)
if(NOT RUN_MODE)
  set(RUN_MODE npu)
endif()
_foothill_check_run_mode(RUN_MODE)

# ascendc_library(TARGET SHARED|STATIC source...)
function(ascendc_library target type)
  _foothill_check_library_type(${type})
  add_library(${target} ${type})
  _foothill_add_kernels(${target} "${ARGN}")
  set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib"
                        ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib")
  install(TARGETS ${target} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}
          ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR})
  install(DIRECTORY "${CMAKE_BINARY_DIR}/include/${target}" DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

cmake_policy(POP)
