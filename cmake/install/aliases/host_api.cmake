# The headers and libraries that host programs name.
# Programs that run single operators include this too, and use nothing of its own.
headers(acl/acl.h acl/acl_mdl.h)
libraries(nnopbase acl_op_compiler acl_op_executor acl_mdl)
links(lib64/libopapi.so lib64/libopapi_math.so)

libraries(ascendcl acl_rt runtime c_sec register platform graph graph_base ascendalog unified_dlog)
libraries(error_manager profapi msprofiler ge_common_base mmpa ascend_dump ascendc_acl_stub)
libraries(runtime_camodel npu_drv npu_drv_camodel pem_davinci cpudebug cpudebug_acl_stub)
libraries(exe_graph rt2_registry metadef)
libraries(ascend_hal)
libraries(acl_rtc acl_rt_impl)
archives(tiling_api ascendc_runtime)

# Scripts ask rtGetSocVersion for the chip, and then look its series up in these files.
file(READ "${prefix}/python/site-packages/foothill/catalog.json" catalog)
string(JSON chips GET "${catalog}" chips)
string(JSON count LENGTH "${chips}")
math(EXPR last "${count} - 1")
foreach(index RANGE ${last})
  string(JSON chip GET "${chips}" ${index} name)
  string(JSON series GET "${chips}" ${index} series)
  string(TOUPPER ${series} series)
  string(REPLACE ASCEND Ascend series ${series})
  text_files("# Foothill emulates this chip.\n[version]\nSoC_version=${chip}\nShort_SoC_version=${series}\n"
             ${processor}-linux/data/platform_config/${chip}.ini)
endforeach()
