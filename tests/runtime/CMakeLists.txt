foothill_add_suite(runtime)

add_library(runtime_test_kernels MODULE kernel_binary.cpp)
target_link_libraries(runtime_test_kernels PRIVATE foothill)
add_dependencies(runtime_test runtime_test_kernels)
target_compile_definitions(runtime_test PRIVATE
                           KERNEL_BINARY="$<TARGET_FILE:runtime_test_kernels>"
                           OTHER_LIBRARY="$<TARGET_FILE:fmt::fmt>")

add_executable(runtime_c_program c_program.c)
set_target_properties(runtime_c_program PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(runtime_c_program PRIVATE -pedantic)
target_link_libraries(runtime_c_program PRIVATE foothill)
add_test(NAME runtime_from_c COMMAND runtime_c_program)
