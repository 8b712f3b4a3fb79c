# foothill_precompile(TARGET [header...])
# Precompiles the outside headers that nearly every source reads, and the given ones. Parsing them
# is about half the time of a typical file. scripts/tidy.py reads the sources without them, and so
# still finds a missing #include.
function(foothill_precompile target)
  set(headers algorithm array atomic bit chrono cmath condition_variable cstring deque filesystem
              functional map memory mutex optional set span string thread unordered_map variant
              vector fmt/format.h ${ARGN})
  list(TRANSFORM headers REPLACE ".+" "<\\0>")
  target_precompile_headers(${target} PRIVATE ${headers})

  # At -O0, fmt's pragmas break the SIMD intrinsics that GCC reads after them.
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} simd_includes REGEX "^#include <hwy/foreach_target")
    if(simd_includes)
      set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
endfunction()
