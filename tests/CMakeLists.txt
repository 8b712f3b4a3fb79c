find_package(GTest REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC foothill GTest::gtest fmt::fmt hwy::hwy Threads::Threads)
# Users build kernels without optimisation, and the suite compiles much faster so.
# The programs share its precompiled header, which holds only for code with the same -fPIC.
target_compile_options(test_support PUBLIC -O0 -fPIC)
foothill_precompile(test_support random gtest/gtest.h)

# foothill_add_suite(NAME): the folder's *_test.cpp files become one GoogleTest program.
function(foothill_add_suite name)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}/*_test.cpp)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE test_support GTest::gtest_main)
  target_precompile_headers(${name}_test REUSE_FROM test_support)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()

# A test that requires the fixture `prefix` finds the product installed in FOOTHILL_LOCAL_PREFIX.
add_test(NAME prefix COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target prefix)
set_tests_properties(prefix PROPERTIES FIXTURES_SETUP prefix)

# foothill_add_script_test(NAME argument...): pytest runs what the arguments select.
function(foothill_add_script_test name)
  set(scripts ${PROJECT_SOURCE_DIR}/scripts)
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND bash ${scripts}/venv.sh ${scripts}/requirements-dev.txt pytest ${ARGN})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED prefix TIMEOUT 900
                       ENVIRONMENT FOOTHILL_TEST_PREFIX=${FOOTHILL_LOCAL_PREFIX})
endfunction()

function(foothill_folders_holding pattern out_var)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */${pattern})
  list(TRANSFORM files REPLACE "/.*" "")
  list(REMOVE_DUPLICATES files)
  set(${out_var} ${files} PARENT_SCOPE)
endfunction()

# A folder with its own CMakeLists.txt describes its C++ tests; any other is a plain suite.
foothill_folders_holding(CMakeLists.txt described_suites)
foothill_folders_holding(*_test.cpp plain_suites)
foothill_folders_holding(*_test.py script_suites)
foreach(suite IN LISTS described_suites)
  add_subdirectory(${suite})
  list(REMOVE_ITEM plain_suites ${suite})
endforeach()
foreach(suite IN LISTS plain_suites)
  foothill_add_suite(${suite})
endforeach()
set(torch_suites grading pytorch)
list(REMOVE_ITEM script_suites ${torch_suites})
foreach(suite IN LISTS script_suites)
  foothill_add_script_test(${suite}_scripts tests/${suite} -m "not browser and not slow")
endforeach()

# These are skipped where the script cannot install torch.
foreach(suite IN LISTS torch_suites)
  add_test(NAME ${suite}_scripts WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND bash scripts/torch.sh ${FOOTHILL_LOCAL_PREFIX}/bin/foothill env
                   python3 -B -m pytest tests/${suite})
  set_tests_properties(${suite}_scripts PROPERTIES FIXTURES_REQUIRED prefix TIMEOUT 1200
                       SKIP_RETURN_CODE 77 ENVIRONMENT
                       "FOOTHILL_TEST_PREFIX=${FOOTHILL_LOCAL_PREFIX};PYTHONDONTWRITEBYTECODE=1")
endforeach()

# The longest start first, so that no core is left idle at the end.
set_tests_properties(operators_scripts compiler_scripts grading_scripts pytorch_scripts
                     PROPERTIES COST 1000)

# Apart from its suite, so that CTest's summary names it where Chromium is missing.
foothill_add_script_test(browser tests/timeline -m browser)
set_tests_properties(browser PROPERTIES SKIP_REGULAR_EXPRESSION "[0-9]+ skipped")
