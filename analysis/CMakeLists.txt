find_package(nlohmann_json REQUIRED)
foothill_add_part(analysis USES device LIBRARIES nlohmann_json::nlohmann_json)
set_property(SOURCE src/report/sarif.cpp PROPERTY COMPILE_DEFINITIONS
             FOOTHILL_VERSION="${PROJECT_VERSION}")
