foothill_add_part(device LIBRARIES hwy::hwy ${CMAKE_DL_LIBS})
