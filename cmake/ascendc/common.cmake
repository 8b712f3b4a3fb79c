# What ascendc.cmake and find_package(ASC) share.
include("${CMAKE_CURRENT_LIST_DIR}/kernel_rules.cmake")

function(_foothill_prefix out_var)
  get_filename_component(prefix "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../.." ABSOLUTE)
  set(${out_var} "${prefix}" PARENT_SCOPE)
endfunction()

function(_foothill_check_run_mode variable)
  if(NOT "${${variable}}" MATCHES "^(cpu|sim|npu)$")
    message(FATAL_ERROR "unknown ${variable} '${${variable}}'; the valid ones are cpu sim npu")
  endif()
endfunction()

function(_foothill_check_library_type type)
  if(NOT type MATCHES "^(SHARED|STATIC)$")
    message(FATAL_ERROR "ascendc_library takes SHARED or STATIC after the name, not '${type}'")
  endif()
endfunction()

# ascendc_compile_options(TARGET PRIVATE option...)
function(ascendc_compile_options target scope)
  foreach(option IN LISTS ARGN)
    if(option MATCHES "^SHELL:(.*)")
      separate_arguments(option UNIX_COMMAND "${CMAKE_MATCH_1}")
    endif()
    set_property(TARGET ${target} APPEND PROPERTY ASCENDC_OPTIONS "${option}")
  endforeach()
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:ASC>:${ARGN}>")
endfunction()

# ascendc_compile_definitions(TARGET PRIVATE item...) takes X, X=1 and -DX, also from a generator
# expression, where CMake would not strip the -D.
function(ascendc_compile_definitions target scope)
  list(TRANSFORM ARGN REPLACE "(^|[:, ])-D" "\\1")
  target_compile_definitions(${target} ${scope} ${ARGN})
endfunction()

# ascendc_include_directories(TARGET PRIVATE folder...)
function(ascendc_include_directories target scope)
  target_include_directories(${target} ${scope} ${ARGN})
endfunction()

function(_foothill_add_host_targets)
  _foothill_prefix(prefix)
  add_library(foothill::runtime INTERFACE IMPORTED GLOBAL)
  set_target_properties(foothill::runtime PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include"
    INTERFACE_LINK_DIRECTORIES "${prefix}/lib64"
    INTERFACE_LINK_LIBRARIES "${prefix}/lib64/libfoothill.so")

  add_library(host_intf_pub INTERFACE IMPORTED GLOBAL)
  set_target_properties(host_intf_pub PROPERTIES
    INTERFACE_COMPILE_DEFINITIONS _GLIBCXX_USE_CXX11_ABI=0
    INTERFACE_COMPILE_OPTIONS "-fPIC;$<$<CONFIG:Release>:-O2>;$<$<COMPILE_LANGUAGE:CXX>:-std=c++17>"
    INTERFACE_LINK_LIBRARIES foothill::runtime)
endfunction()

if(NOT TARGET foothill::runtime)
  _foothill_add_host_targets()
endif()
