# The chips that Foothill emulates: the lists FOOTHILL_CHIPS and FOOTHILL_CHIP_ALIASES.
include(${CMAKE_CURRENT_LIST_DIR}/chip_table.cmake)

# Sets `out_var` to the macros of chip `soc`: a name or an alias, in any case.
function(foothill_chip_definitions soc out_var)
  include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/chip_table.cmake)
  string(TOLOWER "${soc}" key)
  if(NOT DEFINED _foothill_macros_${key})
    list(JOIN FOOTHILL_CHIPS " " names)
    message(FATAL_ERROR "unknown chip '${soc}'; the valid ones are ${names}")
  endif()
  set(${out_var} "${_foothill_macros_${key}}" PARENT_SCOPE)
endfunction()
