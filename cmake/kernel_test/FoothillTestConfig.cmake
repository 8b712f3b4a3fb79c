# find_package(FoothillTest): Foothill::kernel_test makes a GoogleTest program of tests that call
# kernels. SOC_VERSION names the chip.
if(TARGET Foothill::kernel_test)
  return()
endif()

include(CMakeFindDependencyMacro)
if(NOT TARGET GTest::gtest_main)
  find_dependency(GTest)
endif()

function(_foothill_add_test_target)
  get_filename_component(packages "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" REALPATH)
  get_filename_component(prefix "${packages}/../.." ABSOLUTE)
  include("${packages}/foothill/chips.cmake")
  if(NOT SOC_VERSION)
    set(SOC_VERSION Ascend910B1)
  endif()
  foothill_chip_definitions(${SOC_VERSION} macros)

  # It adds the listener even if no test includes that header.
  set(listener "${CMAKE_CURRENT_BINARY_DIR}/foothill_listener.cpp")
  file(CONFIGURE OUTPUT "${listener}" CONTENT "#include \"foothill/kernel_test.h\"\n")

  # Unlike tikicpulib's targets, this leaves the string ABI to GoogleTest's build.
  add_library(Foothill::kernel_test SHARED IMPORTED)
  set_target_properties(Foothill::kernel_test PROPERTIES
    IMPORTED_LOCATION "${prefix}/lib64/libfoothill.so"
    IMPORTED_SONAME libfoothill.so
    INTERFACE_SOURCES "${listener}"
    INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include"
    INTERFACE_COMPILE_DEFINITIONS "${macros};ASCENDC_CPU_DEBUG=1;__CCE_KT_TEST__=1"
    INTERFACE_COMPILE_FEATURES cxx_std_17
    INTERFACE_COMPILE_OPTIONS "-ffp-contract=off;-fsigned-char"
    INTERFACE_LINK_LIBRARIES GTest::gtest_main)
endfunction()

_foothill_add_test_target()
