add_library(compiler_common INTERFACE)
target_include_directories(compiler_common INTERFACE .)
target_link_libraries(compiler_common INTERFACE foothill_base foothill_catalog)

# Installed beside the programs that use them, and ahead of the system's copies.
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib64/foothill $ORIGIN/../../lib64/foothill)

file(GLOB driver_sources CONFIGURE_DEPENDS driver/*.cpp)
add_executable(bisheng ${driver_sources})
target_link_libraries(bisheng PRIVATE compiler_common)
target_compile_definitions(bisheng PRIVATE FOOTHILL_VERSION="${PROJECT_VERSION}")
foothill_precompile(bisheng)
install(TARGETS bisheng DESTINATION bin)

add_library(simulation_marker OBJECT simulation_marker.cpp)
target_include_directories(simulation_marker PRIVATE ${PROJECT_SOURCE_DIR}/device/include)
install(FILES $<TARGET_OBJECTS:simulation_marker> DESTINATION lib64/foothill RENAME simulation.o)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/cmake/ascendc ${PROJECT_SOURCE_DIR}/cmake/asc/language
        DESTINATION lib64/cmake/foothill)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/asc/asc-config.cmake DESTINATION lib64/cmake)

include(FindClangLibraries.cmake)
if(NOT TARGET clang_libraries)
  message(WARNING "Clang's development files (libclang-19-dev, libclang-cpp19-dev and llvm-19-dev, "
                  "or any version from 14) are missing, so the rewriter is left out and nothing "
                  "that uses <<<>>> or ascendc_library will compile.")
  return()
endif()

file(GLOB_RECURSE rewriter_sources CONFIGURE_DEPENDS
     backend/*.cpp language/*.cpp libclang/*.cpp rewriter/*.cpp)
add_executable(foothill-rewrite tool_main.cpp linking/shared_clang.cpp ${rewriter_sources})
target_include_directories(foothill-rewrite PRIVATE ${PROJECT_SOURCE_DIR}/device/include)
target_link_libraries(foothill-rewrite PRIVATE compiler_common clang_libraries)
# Its time goes into Clang's library, and optimising Clang's headers is most of our build time.
target_compile_options(foothill-rewrite PRIVATE -O0)
foothill_precompile(foothill-rewrite clang/AST/ASTContext.h clang/AST/Attr.h clang/AST/DeclTemplate.h
                    clang/AST/ExprCXX.h clang/Frontend/CompilerInstance.h clang/Lex/Preprocessor.h)
set_property(TARGET foothill-rewrite PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS foothill-rewrite DESTINATION libexec/foothill)

include(linking/StaticRewriter.cmake)
