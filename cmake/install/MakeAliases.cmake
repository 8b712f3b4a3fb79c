# Runs at install time, and makes what the tables in aliases/ list: other names for what is
# installed, mostly the vendor's. A row gives the real file or folder first, and then its aliases.
cmake_policy(VERSION 3.22)
set(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
get_filename_component(prefix "${prefix}" ABSOLUTE)
include("${prefix}/lib64/cmake/foothill/chip_table.cmake")

# Each alias becomes a relative symbolic link to `original`.
function(links original)
  foreach(alias IN LISTS ARGN)
    get_filename_component(folder "${prefix}/${alias}" DIRECTORY)
    file(MAKE_DIRECTORY "${folder}")
    file(RELATIVE_PATH path "${folder}" "${prefix}/${original}")
    file(CREATE_LINK "${path}" "${prefix}/${alias}" SYMBOLIC)
  endforeach()
endfunction()

# `folder`/`name` gets a link to each other entry of `folder`. A link to the folder itself would send
# a recursive search round for ever.
function(mirror folder name)
  file(REMOVE_RECURSE "${prefix}/${folder}/${name}")
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${prefix}/${folder}")
  file(GLOB entries RELATIVE "${prefix}/${folder}" "${pattern}/*")
  foreach(entry IN LISTS entries)
    links(${folder}/${entry} ${folder}/${name}/${entry})
  endforeach()
endfunction()

# Each alias becomes a header that includes `original`.
function(headers original)
  foreach(alias IN LISTS ARGN)
    file(CONFIGURE OUTPUT "${prefix}/include/${alias}" CONTENT "#include <@original@>\n" @ONLY)
  endforeach()
endfunction()

# Each name becomes the kernel's header and the host's header of a high-level call in `folder`.
function(high_level folder)
  foreach(name IN LISTS ARGN)
    set(path ${folder}/${name})
    headers(kernel_operator.h lib/${path}.h adv_api/${path}.h
            lib/${folder}/kernel_operator_${name}_intf.h)
    headers(tiling/tiling_api.h lib/${path}_tiling.h adv_api/${path}_tiling.h
            tiling/${path}_tiling.h)
  endforeach()
endfunction()

# Each path becomes a file that holds `text`.
function(text_files text)
  foreach(path IN LISTS ARGN)
    file(CONFIGURE OUTPUT "${prefix}/${path}" CONTENT "@text@" @ONLY)
  endforeach()
endfunction()

# Each name becomes a spelling of -lfoothill.
function(libraries)
  list(TRANSFORM ARGN REPLACE ".+" "lib64/lib\\0.so")
  links(lib64/libfoothill.so ${ARGN})
endfunction()

# As `libraries`, for those that projects also name by the path of a static archive.
function(archives)
  libraries(${ARGN})
  foreach(name IN LISTS ARGN)
    file(CONFIGURE OUTPUT "${prefix}/lib64/lib${name}.a" CONTENT "INPUT(libfoothill.so)\n")
  endforeach()
endfunction()

foreach(table folders kernel_headers operator_headers host_api versions torch)
  include("${CMAKE_CURRENT_LIST_DIR}/aliases/${table}.cmake")
endforeach()
mirror(lib64 stub)
