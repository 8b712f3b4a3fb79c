# Evaluates FOOTHILL_SCRIPT in FOOTHILL_START for cmake_reader.py, which sets the FOOTHILL_
# variables. The scripts can compute and read files. They run nothing, and write nothing.
cmake_minimum_required(VERSION 3.20)

# A line of JSON for each call. Arguments are in hexadecimal, since they may hold any byte.
file(WRITE "${FOOTHILL_RECORDS}" "{\"version\": 1}\n")
function(_foothill_record name)
  set(arguments "")
  foreach(argument IN LISTS ARGN)
    string(HEX "${argument}" argument)
    list(APPEND arguments "\"${argument}\"")
  endforeach()
  list(JOIN arguments ", " arguments)
  string(HEX "${CMAKE_CURRENT_SOURCE_DIR}" folder)
  _file(APPEND "${FOOTHILL_RECORDS}"
        "{\"function\": \"${name}\", \"folder\": \"${folder}\", \"arguments\": [${arguments}]}\n")
endfunction()

function(_foothill_watch name access value)
  if(access STREQUAL "MODIFIED_ACCESS")
    _foothill_record(set ${name} ${value})
  endif()
endfunction()
foreach(name IN LISTS FOOTHILL_WATCHED)
  variable_watch(${name} _foothill_watch)
endforeach()

foreach(name IN LISTS FOOTHILL_IGNORED)
  function(${name})
  endfunction()
endforeach()
foreach(name IN LISTS FOOTHILL_RECORDED)
  function(${name})
    _foothill_record(${CMAKE_CURRENT_FUNCTION} ${ARGN})
  endfunction()
endforeach()

# CMake keeps a command that is redefined under its name with an underscore in front.
macro(file mode)
  if("${mode}" MATCHES "^(GLOB|GLOB_RECURSE|READ|STRINGS|RELATIVE_PATH|REAL_PATH|TO_CMAKE_PATH)$")
    set(_foothill_words ${ARGN})
    list(REMOVE_ITEM _foothill_words CONFIGURE_DEPENDS)
    _file(${mode} ${_foothill_words})
  endif()
endmacro()

# Modules, and the scripts of an enclosing project, are left out.
macro(include script)
  get_filename_component(_foothill_script "${script}" ABSOLUTE
                         BASE_DIR "${CMAKE_CURRENT_SOURCE_DIR}")
  if(EXISTS "${_foothill_script}" AND NOT IS_DIRECTORY "${_foothill_script}")
    _include("${_foothill_script}")
  endif()
endmacro()

function(add_subdirectory folder)
  get_filename_component(folder "${folder}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_SOURCE_DIR}")
  if(folder IN_LIST FOOTHILL_FOLDERS)
    _foothill_record(add_subdirectory "${folder}")
    set(CMAKE_CURRENT_SOURCE_DIR "${folder}")
    # Published operators have such notes. As a syntax error, one would hide the whole script.
    _file(READ "${folder}/${FOOTHILL_SCRIPT}" _foothill_text)
    if(_foothill_text MATCHES "(^|\n)[ \t]*// ")
      string(REGEX REPLACE "(^|\n)[ \t]*// [^\n]*" "\\1" _foothill_text "${_foothill_text}")
      _foothill_record(foothill_skipped_notes "${folder}/${FOOTHILL_SCRIPT}")
      set(CMAKE_CURRENT_LIST_DIR "${folder}")
      cmake_language(EVAL CODE "${_foothill_text}")
    else()
      _include("${folder}/${FOOTHILL_SCRIPT}")
    endif()
    # variable_watch does not see a variable that is set in the cache.
    foreach(name IN LISTS FOOTHILL_WATCHED)
      _foothill_record(set ${name} $CACHE{${name}})
    endforeach()
  endif()
endfunction()

set(CMAKE_SOURCE_DIR "${FOOTHILL_ROOT}")
set(PROJECT_SOURCE_DIR "${FOOTHILL_ROOT}")
add_subdirectory("${FOOTHILL_START}")
