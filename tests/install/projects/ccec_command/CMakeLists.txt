# 2023: a single call of ccec.
cmake_minimum_required(VERSION 3.16)
project(ccec_command NONE)
add_custom_target(build_demo ALL VERBATIM
  COMMAND ccec --cce-aicore-arch=dav-m200 -mllvm -cce-aicore-fp-ceiling=2 -DUSE_CHEVRONS
          -x cce ${PROJECT_SOURCE_DIR}/../square.cpp -x c++ ${PROJECT_SOURCE_DIR}/../main.cpp
          -I${TOOLKIT}/acllib/include -I${TOOLKIT}/compiler/tikcpp/tikcfw -L${TOOLKIT}/atc/lib64
          -lascendcl -lruntime -lstdc++ -o demo)
