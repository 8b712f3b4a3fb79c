cmake_minimum_required(VERSION 3.22)
project(unit_tests LANGUAGES CXX)

find_package(FoothillTest REQUIRED)
add_executable(demo cases.cpp)
target_compile_options(demo PRIVATE -Wall -Wextra -Werror)
target_link_libraries(demo PRIVATE Foothill::kernel_test)
