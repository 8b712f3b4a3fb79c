# The model compares every pair of accesses, so it is the one part of the tests that is optimised.
add_library(ordering_model STATIC ordering_model.cpp)
target_link_libraries(ordering_model PUBLIC foothill)

foothill_add_suite(checker)
target_sources(checker_test PRIVATE hang_model.cpp)
target_link_libraries(checker_test PRIVATE ordering_model)
target_include_directories(checker_test PRIVATE ${PROJECT_SOURCE_DIR}/analysis/src)

# mutation_test.py preloads this into the samples.
add_library(mutator MODULE mutator.cpp)
target_link_libraries(mutator PRIVATE ordering_model)
