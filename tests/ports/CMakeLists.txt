# scripts/matrix.sh preloads this into the numeric suites, on two kinds of CPU.
add_library(digest MODULE EXCLUDE_FROM_ALL digest.cpp)
target_link_libraries(digest PRIVATE foothill fmt::fmt hwy::hwy)
target_compile_definitions(digest PRIVATE
                           $<TARGET_PROPERTY:foothill_device,INTERFACE_COMPILE_DEFINITIONS>)
