# Other names for what is installed: mostly the vendor's, as projects spell them. A row gives the
# real file or folder first, and then its aliases. MakeAliases.cmake defines the kinds of row.
set(arch ${processor}-linux)

links(share/foothill/run.sh run.sh)
links(share/foothill/samples samples)
links(share/foothill/samples/common/foothill_runner.sh bin/foothill_runner.sh)

links(set_env.sh bin/setenv.bash)
links(bin/bisheng bin/ccec)
links(bin ${arch}/bin ${arch}/ccec_compiler/bin compiler/ccec_compiler/bin tools/ccec_compiler/bin)
links(include ${arch}/include runtime/include asc/include tools/tikicpulib/lib/include
      compiler/tikcpp/tikcfw)
links(lib64 ${arch}/lib64 ${arch}/devlib runtime/lib64 atc/lib64 compiler/lib64 lib64/stub)
links(lib64/cmake tools/tikicpulib/lib/cmake)
links(lib64/cmake/foothill/ascendc compiler/tikcpp/ascendc_kernel_cmake)
links(compiler/tikcpp tools/tikcpp ${arch}/tikcpp)
links(asc ${arch}/asc)
links(runtime acllib)
links(tools toolkit/tools)
foreach(chip IN LISTS FOOTHILL_CHIPS)
  links(lib64 tools/simulator/${chip}/lib tools/tikicpulib/lib/${chip})
endforeach()

headers(kernel_operator.h basic_api/kernel_basic_intf.h kernel_basic_intf.h)

libraries(ascendcl acl_rt runtime c_sec register platform graph graph_base ascendalog unified_dlog)
libraries(error_manager profapi ge_common_base mmpa ascend_dump ascendc_acl_stub)
libraries(runtime_camodel npu_drv npu_drv_camodel pem_davinci cpudebug cpudebug_acl_stub)
archives(tiling_api ascendc_runtime)
