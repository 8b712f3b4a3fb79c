find_package(GTest REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC foothill GTest::gtest fmt::fmt hwy::hwy Threads::Threads)
# Users build kernels without optimisation, and the suite compiles much faster so.
target_compile_options(test_support PUBLIC -O0)

# foothill_add_suite(NAME): the folder's *_test.cpp files become one GoogleTest program.
function(foothill_add_suite name)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}/*_test.cpp)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE test_support GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()

# A folder with its own CMakeLists.txt describes itself; any other is a plain suite.
file(GLOB suite_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     */*_test.cpp */CMakeLists.txt)
list(TRANSFORM suite_files REPLACE "/.*" "" OUTPUT_VARIABLE suites)
list(REMOVE_DUPLICATES suites)
foreach(suite IN LISTS suites)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${suite}/CMakeLists.txt)
    add_subdirectory(${suite})
  else()
    foothill_add_suite(${suite})
  endif()
endforeach()
