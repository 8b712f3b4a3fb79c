# The project that scikit-build-core builds and packs. It leaves the compiling to a build folder of
# Foothill's own project, so that a wheel can come from one that exists already.
cmake_minimum_required(VERSION 3.22)
project(FoothillWheel LANGUAGES NONE)

set(FOOTHILL_BUILD_FOLDER "" CACHE PATH "A configured build folder; by default a new one")
file(REAL_PATH ../.. root)

# Runs a function of scripts/common.sh.
function(ask_scripts command out_var)
  execute_process(COMMAND bash -c "source \"$0/scripts/common.sh\" && ${command}" ${root}
                  OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(${out_var} "${answer}" PARENT_SCOPE)
endfunction()

function(give_up cause)
  ask_scripts("missing_packages run build wheel | xargs" missing)
  if(missing)
    message(FATAL_ERROR "${cause} Have this run as root, then try again:\n"
                        "  apt-get update && apt-get install -y --no-install-recommends ${missing}")
  endif()
  message(FATAL_ERROR "${cause} The groups `run`, `build` and `wheel` of scripts/packages.txt "
                      "name what a wheel is built with.")
endfunction()

set(build ${FOOTHILL_BUILD_FOLDER})
if(NOT build)
  set(build ${PROJECT_BINARY_DIR}/foothill)
  execute_process(RESULT_VARIABLE failed
    COMMAND ${CMAKE_COMMAND} -S ${root} -B ${build} -G ${CMAKE_GENERATOR}
            -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DFOOTHILL_LLVM_ROOT=${FOOTHILL_LLVM_ROOT})
  if(failed)
    give_up("Foothill cannot be configured, for the reason above.")
  endif()
endif()

load_cache(${build} READ_WITH_PREFIX "" FOOTHILL_CAN_MAKE_WHEEL)
if(NOT FOOTHILL_CAN_MAKE_WHEEL)
  give_up("A wheel needs Clang's and LLVM's headers and static libraries, which were not found.")
endif()
find_program(FOOTHILL_PATCHELF patchelf)
if(NOT FOOTHILL_PATCHELF)
  give_up("A wheel needs the program patchelf, which was not found.")
endif()

ask_scripts(build_jobs jobs)
add_custom_target(contents ALL USES_TERMINAL VERBATIM
  COMMAND ${CMAKE_COMMAND} --build ${build} --target wheel_contents --parallel ${jobs})

ask_scripts("packages_wanted build | xargs" packages)
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND [[${Python_EXECUTABLE}]] [[${PROJECT_SOURCE_DIR}/stage.py]] [[${CMAKE_COMMAND}]]
          [[${build}]] \"\${CMAKE_INSTALL_PREFIX}\" ${packages})")
