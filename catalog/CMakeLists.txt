foothill_add_foundation(catalog)
# Users' headers include these.
install(DIRECTORY include/ DESTINATION include
        REGEX "/(chips|calls|register_calls|type_set)\\.h$|/(basic|high_level|casts|forms|register_casts)\\.def$" EXCLUDE)

find_package(nlohmann_json REQUIRED)
add_executable(write_tables tools/write_tables.cpp)
target_compile_options(write_tables PRIVATE -O0)
target_link_libraries(write_tables PRIVATE foothill_catalog nlohmann_json::nlohmann_json)
set(tables ${CMAKE_CURRENT_BINARY_DIR}/chip_table.cmake ${CMAKE_CURRENT_BINARY_DIR}/catalog.json)
add_custom_command(OUTPUT ${tables} COMMAND write_tables ${tables} DEPENDS write_tables VERBATIM)
add_custom_target(catalog_tables ALL DEPENDS ${tables})

install(FILES ${CMAKE_CURRENT_BINARY_DIR}/chip_table.cmake DESTINATION lib64/cmake/foothill)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/catalog.json DESTINATION ${FOOTHILL_PYTHON_PACKAGE})
