# The install prefix. Include this after the product's folders and before the tests.
set(FOOTHILL_LOCAL_PREFIX ${PROJECT_BINARY_DIR}/prefix)
set(here ${CMAKE_CURRENT_LIST_DIR})

install(TARGETS foothill_installed LIBRARY DESTINATION lib64)
install(FILES ${here}/set_env.sh DESTINATION .)
install(PROGRAMS ${here}/msprof DESTINATION bin)
install(PROGRAMS ${here}/msprof DESTINATION bin RENAME mssanitizer)
install(FILES ${here}/chips.cmake DESTINATION lib64/cmake/foothill)
install(FILES cmake/tikicpulib/tikicpulib-config.cmake cmake/kernel_test/FoothillTestConfig.cmake
        DESTINATION lib64/cmake)
install(FILES README.md README.zh.md CONTRIBUTING.md LICENSE DESTINATION share/foothill)
# `foothill explain` and `foothill doctor` read the manual too.
install(DIRECTORY docs DESTINATION share/foothill)

# Libraries that another machine may lack. They stay out of lib64 itself, which is on the user's
# LD_LIBRARY_PATH.
foreach(library fmt::fmt hwy::hwy Boost::context)
  get_target_property(type ${library} TYPE)
  if(NOT type MATCHES "STATIC|INTERFACE")
    get_target_property(location ${library} LOCATION)
    file(REAL_PATH ${location} location)
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${location} OUTPUT_VARIABLE headers)
    string(REGEX MATCH "SONAME +([^\n]+)" soname "${headers}")
    install(FILES ${location} DESTINATION lib64/foothill RENAME ${CMAKE_MATCH_1})
  endif()
endforeach()

install(CODE "set(processor ${CMAKE_SYSTEM_PROCESSOR})")
install(SCRIPT ${here}/MakeAliases.cmake)

function(foothill_targets_under directory out_var)
  get_property(targets DIRECTORY ${directory} PROPERTY BUILDSYSTEM_TARGETS)
  get_property(children DIRECTORY ${directory} PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    foothill_targets_under(${child} child_targets)
    list(APPEND targets ${child_targets})
  endforeach()
  set(${out_var} ${targets} PARENT_SCOPE)
endfunction()

# The target `prefix` builds the product alone and installs it inside the build folder.
foothill_targets_under(${PROJECT_SOURCE_DIR} product_targets)
list(REMOVE_ITEM product_targets static_rewriter)
add_custom_target(prefix COMMENT "Installing into ${FOOTHILL_LOCAL_PREFIX}" VERBATIM
  COMMAND ${CMAKE_COMMAND} -DCMAKE_INSTALL_PREFIX=${FOOTHILL_LOCAL_PREFIX} -P cmake_install.cmake)
add_dependencies(prefix ${product_targets})

# What cmake/wheel builds and asks for.
set(FOOTHILL_CAN_MAKE_WHEEL OFF CACHE INTERNAL "")
if(TARGET static_rewriter)
  set(FOOTHILL_CAN_MAKE_WHEEL ON CACHE INTERNAL "")
  add_custom_target(wheel_contents)
  add_dependencies(wheel_contents ${product_targets} static_rewriter)
endif()
