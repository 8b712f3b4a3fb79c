# Early 2024: the project teaches CMake a language whose compiler is ccec. This is its sim mode.
cmake_minimum_required(VERSION 3.16)
set(CMAKE_MODULE_PATH ${CMAKE_CURRENT_SOURCE_DIR}/modules)
project(cce_language CCE)

add_executable(demo ../square.cpp ../main.cpp)
target_compile_definitions(demo PRIVATE USE_CHEVRONS)
target_include_directories(demo PRIVATE ${TOOLKIT}/runtime/include ${TOOLKIT}/tools/tikcpp/tikcfw)
target_link_options(demo PRIVATE -L${TOOLKIT}/tools/simulator/Ascend910B1/lib
                    -L${TOOLKIT}/runtime/lib64/stub)
target_link_libraries(demo PRIVATE -lruntime_camodel -lpem_davinci -lascendcl)
