# The headers by topic. Projects name each with and without its folder.
set(topics atomic block_sync cache common data_copy determine_compute_sync dump_tensor fixpipe
    list_tensor mm proposal scalar set_atomic sys_var utils vec_bilinearinterpolation vec_binary
    vec_binary_scalar vec_brcb vec_cmpsel vec_createvecindex vec_duplicate vec_gather
    vec_gather_mask vec_mulcast vec_reduce vec_scatter vec_ternary_scalar vec_transpose vec_unary
    vec_vconv)
list(TRANSFORM topics REPLACE ".+" "operator_\\0" OUTPUT_VARIABLE stems)
list(TRANSFORM stems APPEND _intf OUTPUT_VARIABLE interfaces)
set(structs aipp binary brcb conv2d data_copy fixpipe gather mm proposal transpose unary vdeq)
list(TRANSFORM structs PREPEND struct_)
foreach(name IN LISTS interfaces structs ITEMS basic_intf common cube_intf event log macros
        operator_intf operator_layout operator_tensor_trait prof_trace_intf reg tensor tpipe type
        utils vec_intf)
  headers(kernel_operator.h kernel_${name}.h basic_api/kernel_${name}.h interface/kernel_${name}.h
          basic_api/interface/kernel_${name}.h)
endforeach()
foreach(name addrreg copy datacopy gather_mask histograms maskreg membar pack vec_arange vec_binary
        vec_binary_scalar vec_cmpsel vec_duplicate vec_fused vec_interleave vec_reduce
        vec_ternary_scalar vec_unary vec_vconv)
  list(APPEND register_headers reg_compute/kernel_reg_compute_${name}_intf.h)
endforeach()
foreach(name IN LISTS register_headers ITEMS reg_compute/kernel_reg_compute_intf.h
        reg_compute/kernel_reg_compute_utils.h)
  headers(kernel_operator.h ${name} basic_api/${name})
endforeach()
# Kernels also include the vendor's implementation of a topic, for the names that it brings in.
foreach(name IN LISTS stems ITEMS operator_reg_others operator_sync)
  headers(kernel_operator.h dav_c220/kernel_${name}_impl.h impl/dav_c220/kernel_${name}_impl.h)
endforeach()
headers(kernel_operator.h impl/kernel_utils.h utils/debug/asc_assert.h utils/debug/asc_dump.h
        utils/debug/asc_printf.h utils/debug/asc_time.h)
foreach(name asc_bf16 asc_fp16 asc_fp8 common_functions device_atomic_functions device_functions device_sync_functions
        device_types device_warp_functions math_constants math_functions vector_functions)
  headers(simt_api/asc_simt.h simt_api/${name}.h)
endforeach()
foreach(name algorithm cmath tuple type_traits utility)
  headers(foothill/ascendc/basic/std.h std/${name}.h utils/std/${name}.h)
endforeach()

# The high-level API by topic, under its older folder and its newer one.
high_level(math acos acosh asin asinh atan atanh axpy ceil clamp cos cosh cumsum digamma erf erfc
           exp floor fmod frac lgamma log power round sign sin sinh tan tanh trunc xor)
high_level(math fma hypot rint sincos where)
high_level(activation geglu gelu logsoftmax reglu sigmoid silu simplesoftmax softmax softmaxflash
           softmaxflashv2 softmaxflashv3 softmaxgrad swiglu swish)
high_level(filter dropout)
high_level(index arithprogression)
high_level(normalization batchnorm deepnorm groupnorm layernorm layernormgrad layernormgradbeta
           normalize rmsnorm welfordfinalize)
high_level(pad broadcast pad)
high_level(quantization ascend_antiquant ascend_dequant ascend_quant antiquantize dequantize quantize)
high_level(reduce mean reduce reduce_xor_sum sum)
high_level(select selectwithbytesmask)
high_level(sort sort topk)
high_level(transpose confusion_transpose transdata)
headers(kernel_operator.h lib/sigmoid/kernel_operator_sigmoid_intf.h)
headers(kernel_tiling/kernel_tiling.h adv_api/kernel_tiling.h)
headers(lib/matmul_intf.h lib/matmul/tiling.h lib/matrix/matmul/tiling.h adv_api/matmul/tiling.h)
headers(tiling/tiling_api.h tiling/broadcast/broadcast_tiling.h)
headers(lib/matmul_intf.h lib/matmul/matmul_intf.h lib/matmul/matmul.h adv_api/matmul_intf.h
        adv_api/matmul/matmul_intf.h adv_api/matmul/matmul.h lib/matrix/matmul/matmul.h
        lib/matmul/matmul_client.h adv_api/matmul/matmul_client.h)
headers(tiling/tiling_api.h lib/matmul/matmul_tiling.h lib/matmul/bmm_tiling.h
        adv_api/matmul/matmul_tiling.h adv_api/matmul/bmm_tiling.h tiling/matmul/bmm_tiling.h)
headers(kernel_api.h lib/kernel_api.h adv_api/kernel_api.h)
headers(tiling/tiling_api.h tiling_api.h lib/tiling_api.h adv_api/tiling_api.h)
