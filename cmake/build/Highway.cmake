# Defines the target hwy::hwy. Highway 0.16, which Ubuntu 22.04 has, comes with no CMake package.
find_package(hwy CONFIG QUIET)
if(TARGET hwy::hwy)
  return()
endif()

find_path(FOOTHILL_HWY_HEADERS hwy/highway.h)
find_library(FOOTHILL_HWY_LIBRARY hwy)
if(NOT FOOTHILL_HWY_HEADERS OR NOT FOOTHILL_HWY_LIBRARY)
  message(FATAL_ERROR "Highway was not found. Install libhwy-dev, or add the prefix of another "
                      "copy to CMAKE_PREFIX_PATH.")
endif()
file(STRINGS ${FOOTHILL_HWY_HEADERS}/hwy/highway.h too_old REGEX "^#define HWY_MINOR 1[0-5]$")
if(too_old)
  message(FATAL_ERROR "The Highway in ${FOOTHILL_HWY_HEADERS} is older than 0.16. Install a newer "
                      "one, and add its prefix to CMAKE_PREFIX_PATH.")
endif()

if(FOOTHILL_HWY_LIBRARY MATCHES "\\.a$")
  add_library(hwy::hwy STATIC IMPORTED)
else()
  add_library(hwy::hwy SHARED IMPORTED)
endif()
set_target_properties(hwy::hwy PROPERTIES IMPORTED_LOCATION ${FOOTHILL_HWY_LIBRARY}
                      INTERFACE_INCLUDE_DIRECTORIES ${FOOTHILL_HWY_HEADERS})

# Targets that device/CMakeLists.txt switches off, and that came only with version 1.0.
file(STRINGS ${FOOTHILL_HWY_HEADERS}/hwy/highway.h before_1_0 REGEX "^#define HWY_MAJOR 0$")
if(before_1_0)
  target_compile_definitions(hwy::hwy INTERFACE HWY_SVE_256=0 HWY_SVE2_128=0)
endif()
