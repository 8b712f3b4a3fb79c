# foothill_add_operator(TARGET FOLDER)
# Builds an operator folder into one of Foothill's own libraries or tests: the sources in op_host/
# and op_api/, and the text of op_kernel/, which is compiled when a launch first needs it.
function(foothill_add_operator target folder)
  file(REAL_PATH ${folder} folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/op_host/*.cpp ${folder}/op_api/*.cpp)
  file(GLOB kernel_files CONFIGURE_DEPENDS ${folder}/op_kernel/*)

  get_filename_component(name ${folder} NAME)
  # An install must not name the checkout that it was built in.
  list(TRANSFORM kernel_files REPLACE ".+(/op_kernel/[^/]+)$"
       "FOOTHILL_KERNEL_FILE_AS(\"/foothill/operators/${name}\\1\", \"\\0\")\n" OUTPUT_VARIABLE rows)
  string(JOIN "" rows ${rows})
  # A compiler cache does not see the files that the assembler includes, so the source changes too.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernel_files})
  set(digest "")
  foreach(file IN LISTS kernel_files)
    file(SHA256 ${file} own)
    string(SHA256 digest ${digest}${own})
  endforeach()
  set(bundle ${CMAKE_CURRENT_BINARY_DIR}/${name}_kernel_files.cpp)
  file(CONFIGURE OUTPUT ${bundle} @ONLY CONTENT [[
#include "foothill/kernel_bundle.h"
static_assert(true, "@digest@");
FOOTHILL_KERNEL_BUNDLE(@rows@)
]])
  target_compile_options(${target} PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
  target_sources(${target} PRIVATE ${sources} ${bundle})
endfunction()
