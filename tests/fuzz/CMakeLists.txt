# It forks, so its parent process must start no thread. Ordinary tests belong in other suites.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fuzz_test ${sources})
target_link_libraries(fuzz_test PRIVATE test_support opapi)
target_precompile_headers(fuzz_test REUSE_FROM test_support)
add_test(NAME fuzz COMMAND fuzz_test --gtest_brief=1)
set_tests_properties(fuzz PROPERTIES TIMEOUT 600)

add_library(fuzz_test_kernels MODULE fill_kernel.cpp)
target_link_libraries(fuzz_test_kernels PRIVATE foothill)
add_dependencies(fuzz_test fuzz_test_kernels)
target_compile_definitions(fuzz_test PRIVATE KERNEL_BINARY="$<TARGET_FILE:fuzz_test_kernels>")
