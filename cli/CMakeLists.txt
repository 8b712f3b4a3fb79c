find_package(CLI11 REQUIRED)

# What the commands do without CLI11 is in the folders of src/, and is optimised.
file(GLOB work_sources CONFIGURE_DEPENDS src/*/*.cpp)
add_library(cli_work OBJECT ${work_sources})
target_include_directories(cli_work PUBLIC src)
# For the classes of half and its kin, which are all in headers.
target_include_directories(cli_work PRIVATE ${PROJECT_SOURCE_DIR}/device/include)
target_link_libraries(cli_work PUBLIC foothill_base foothill_catalog)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_executable(foothill_cli ${sources})
set_target_properties(foothill_cli PROPERTIES OUTPUT_NAME foothill)
target_compile_definitions(foothill_cli PRIVATE FOOTHILL_VERSION="${PROJECT_VERSION}")
# CLI11 compiles several times faster so, and the heavy work is in `cli_work`.
target_compile_options(foothill_cli PRIVATE -O0)
target_link_libraries(foothill_cli PRIVATE cli_work CLI11::CLI11 fmt::fmt)
foothill_precompile(foothill_cli CLI/App.hpp CLI/Config.hpp CLI/Formatter.hpp)

install(TARGETS foothill_cli DESTINATION bin)
install(DIRECTORY template DESTINATION share/foothill)
install(FILES doctor.sh single_file.asc DESTINATION share/foothill)
