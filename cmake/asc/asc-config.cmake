# find_package(ASC), before project(), adds the language ASC, which bisheng compiles.
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

# This file is reached through symbolic links.
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}/foothill" _foothill_modules)
include("${_foothill_modules}/ascendc/common.cmake")
list(APPEND CMAKE_MODULE_PATH "${_foothill_modules}/language")

_foothill_prefix(_foothill_prefix)
if(NOT CMAKE_ASC_COMPILER)
  set(CMAKE_ASC_COMPILER "${_foothill_prefix}/bin/bisheng" CACHE FILEPATH "The Ascend C compiler")
endif()
if(NOT ASCEND_CANN_PACKAGE_PATH)
  set(ASCEND_CANN_PACKAGE_PATH "${_foothill_prefix}" CACHE PATH "The toolkit's install prefix")
endif()
if(CMAKE_ASC_RUN_MODE)
  _foothill_check_run_mode(CMAKE_ASC_RUN_MODE)
endif()
# Targets that another language compiles or links name the toolkit's libraries too.
link_directories("${_foothill_prefix}/lib64")

# ascendc_library(TARGET SHARED|STATIC source...) makes an ordinary target of the language ASC.
function(ascendc_library target type)
  _foothill_check_library_type(${type})
  add_library(${target} ${type} ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES LANGUAGE ASC)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
               "$<BUILD_INTERFACE:foothill::runtime>")
  if(SOC_VERSION)
    ascendc_compile_options(${target} PRIVATE --npu-soc=${SOC_VERSION})
  endif()
endfunction()

include("${_foothill_modules}/operators.cmake")

cmake_policy(POP)
