foothill_add_part(operators USES device ascendc runtime launcher LIBRARIES ${CMAKE_DL_LIBS})

include(${PROJECT_SOURCE_DIR}/cmake/build/Operators.cmake)
add_subdirectory(tools)
add_subdirectory(builtin)
