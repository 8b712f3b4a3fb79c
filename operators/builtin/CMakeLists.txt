# A library of its own, so that a user's operator of the same name is never hidden by linking ACL.
add_library(opapi SHARED arithmetic.cpp)
foothill_add_operator(opapi addcdiv)
target_link_libraries(opapi PUBLIC foothill)
target_link_options(opapi PRIVATE LINKER:-z,defs LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
set_target_properties(opapi PROPERTIES CXX_VISIBILITY_PRESET hidden INSTALL_RPATH $ORIGIN)

install(TARGETS opapi LIBRARY DESTINATION lib64)
install(FILES addcdiv/op_api/aclnn_addcdiv.h DESTINATION include/aclnnop)
install(DIRECTORY addcdiv DESTINATION share/foothill/operators)
