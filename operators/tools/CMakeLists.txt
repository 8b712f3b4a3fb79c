add_executable(foothill-operators main.cpp api_writer.cpp
               ${PROJECT_SOURCE_DIR}/compiler/common/files.cpp)
target_include_directories(foothill-operators PRIVATE ../src ${PROJECT_SOURCE_DIR}/compiler)
target_compile_options(foothill-operators PRIVATE -O0)
target_link_libraries(foothill-operators PRIVATE foothill fmt::fmt ${CMAKE_DL_LIBS})

install(TARGETS foothill-operators DESTINATION libexec/foothill)
install(DIRECTORY foothill_ops templates DESTINATION libexec/foothill PATTERN __pycache__ EXCLUDE)
install(PROGRAMS foothill-op DESTINATION libexec/foothill)
install(PROGRAMS msopgen DESTINATION bin)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/asc/operators.cmake DESTINATION lib64/cmake/foothill)
