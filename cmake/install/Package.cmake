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
file(STRINGS scripts/packages.txt run_packages REGEX "^run ")
list(TRANSFORM run_packages REPLACE "^run +([^ ]+).*" "\\1")
list(JOIN run_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

include(CPack)
