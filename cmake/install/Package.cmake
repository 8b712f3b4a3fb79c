# The .deb, which installs into /opt/foothill, and the .tar.gz, which works wherever it is unpacked.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME foothill)
set(CPACK_PACKAGE_CONTACT "The Foothill project")
set(CPACK_PACKAGE_DESCRIPTION "An open toolchain whose install prefix stands in for the CANN toolkit.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME foothill-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PerPackage.cmake)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# What an install needs on another machine: the .deb depends on it, and run.sh installs it.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scripts/packages.txt)
file(STRINGS scripts/packages.txt rows REGEX "^(run|venv) ")
if(FOOTHILL_FOUND_LLVM MATCHES "^/usr/lib/llvm-([0-9]+)$")
  list(TRANSFORM rows REPLACE @LLVM@ ${CMAKE_MATCH_1})
else()
  list(FILTER rows EXCLUDE REGEX @LLVM@)
endif()
list(JOIN rows "\n" table)
file(CONFIGURE OUTPUT packages.txt CONTENT "${table}\n")
install(FILES ${PROJECT_BINARY_DIR}/packages.txt DESTINATION share/foothill/scripts)
list(TRANSFORM rows REPLACE "^[a-z]+ +([^ ]+).*" "\\1")
list(JOIN rows ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

include(CPack)
