# find_package(tikicpulib): a target tikicpulib::<chip> builds kernels as plain C++ for ICPU_RUN_KF.
if(TARGET tikicpulib::common)
  return()
endif()

function(_foothill_add_cpu_targets)
  # This file is also reached through symbolic links.
  get_filename_component(packages "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" REALPATH)
  get_filename_component(prefix "${packages}/../.." ABSOLUTE)
  include("${packages}/foothill/chips.cmake")

  add_library(tikicpulib::common SHARED IMPORTED)
  set_target_properties(tikicpulib::common PROPERTIES
    IMPORTED_LOCATION "${prefix}/lib64/libfoothill.so"
    IMPORTED_SONAME libfoothill.so
    INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include"
    INTERFACE_LINK_DIRECTORIES "${prefix}/lib64"
    INTERFACE_COMPILE_DEFINITIONS
      "ASCENDC_CPU_DEBUG=1;__CCE_KT_TEST__=1;ASCENDC_DEBUG=1;_GLIBCXX_USE_CXX11_ABI=0"
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:-std=c++17>;-ffp-contract=off;-fsigned-char")
  # As in the driver: it lets a breakpoint stand on a line that only calls inlined functions.
  set_property(TARGET tikicpulib::common APPEND PROPERTY INTERFACE_COMPILE_OPTIONS
               "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-gstatement-frontiers>")

  foreach(chip IN LISTS FOOTHILL_CHIPS FOOTHILL_CHIP_ALIASES)
    foothill_chip_definitions(${chip} macros)
    string(REPLACE Ascend ascend lower_initial ${chip})
    string(TOLOWER ${chip} lower)
    foreach(name ${chip} ${lower_initial} ${lower})
      if(NOT TARGET tikicpulib::${name})
        add_library(tikicpulib::${name} INTERFACE IMPORTED)
        set_target_properties(tikicpulib::${name} PROPERTIES
          INTERFACE_COMPILE_DEFINITIONS "${macros}" INTERFACE_LINK_LIBRARIES tikicpulib::common)
      endif()
    endforeach()
  endforeach()
endfunction()

_foothill_add_cpu_targets()
