foothill_add_part(device USES base catalog LIBRARIES hwy::hwy Boost::context ${CMAKE_DL_LIBS})
# Each SIMD target costs build time. SSSE3 adds little, and the kernels assume fixed-size vectors.
target_compile_definitions(foothill_device PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
