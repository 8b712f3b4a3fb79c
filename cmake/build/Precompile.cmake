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
endfunction()
