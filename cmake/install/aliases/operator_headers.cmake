# The host side of operator projects.
headers(register/op_def_registry.h register/op_def.h register/op_config_registry.h)
headers(register/op_impl_registry.h register/device_op_impl_registry.h)
headers(exe_graph/runtime/shape.h exe_graph/runtime/storage_shape.h)
headers(exe_graph/runtime/tiling_context.h exe_graph/runtime/tiling_parse_context.h
        exe_graph/runtime/tiling_data.h)
headers(exe_graph/runtime/infer_shape_context.h exe_graph/runtime/infer_datatype_context.h
        exe_graph/runtime/infer_shape_range_context.h)
headers(exe_graph/runtime/tensor.h exe_graph/runtime/runtime_tensor.h exe_graph/runtime/range.h
        exe_graph/runtime/storage_format.h)
headers(exe_graph/runtime/extended_kernel_context.h exe_graph/runtime/continuous_vector.h
        exe_graph/runtime/runtime_attrs.h exe_graph/runtime/compute_node_info.h
        exe_graph/runtime/kernel_run_context.h)
# Collections also put exe_graph/ on the include path.
foreach(name shape storage_shape tensor tiling_context tiling_parse_context infer_shape_context
        infer_datatype_context infer_shape_range_context continuous_vector runtime_attrs)
  headers(exe_graph/runtime/${name}.h runtime/${name}.h)
endforeach()
headers(foothill/graph_operator.h graph/operator.h)
headers(graph/types.h graph/ge_error_codes.h external/graph/types.h)
headers(ge/ge_api_error_codes.h external/ge_common/ge_api_error_codes.h
        ge_common/ge_api_error_codes.h)
headers(tiling/platform/platform_ascendc.h platform/platform_ascendc.h
        utils/tiling/platform/platform_ascendc.h)
headers(platform/platform_info.h platform/platform_info_def.h)
headers(runtime/context.h runtime/base.h runtime/runtime/context.h runtime/runtime/base.h)
headers(base/alog_pub.h alog_pub.h base/dlog_pub.h base/log_types.h slog.h toolchain/slog.h)
headers(dlog_pub.h base/err_msg.h error_manager.h
        experiment/metadef/common/util/error_manager/error_manager.h)
headers(ascendc/host_api/tiling/template_argument.h utils/tiling/template_argument.h)
headers(log/log.h log/error_code.h op_common/log/log.h op_common/log/error_code.h)
foreach(name const math platform shape)
  headers(util/${name}_util.h op_host/util/${name}_util.h op_common/op_host/util/${name}_util.h)
endforeach()
foreach(name broadcast elewise reduce)
  headers(op_host/tiling_base_util.h infershape_${name}_util.h op_host/infershape_${name}_util.h
          op_common/op_host/infershape_${name}_util.h)
endforeach()
headers(op_host/tiling_base_util.h op_host/tiling_util.h)
headers(op_host/tiling_base_class.h op_common/op_host/tiling_base_class.h)
headers(util/fp16.h util/bfloat16.h op_host/util/fp16.h op_host/util/bfloat16.h
        op_common/op_host/util/fp16.h op_common/op_host/util/bfloat16.h)
headers(op_kernel/platform_util.h op_kernel/math_util.h)
foreach(path elewise/elewise_tiling elewise/elewise_base_struct broadcast/broadcast_tiling
        broadcast/broadcast_base_struct reduce/reduce_tiling reduce/reduce_tiling_data)
  headers(atvoss/host_types.h atvoss/${path}.h op_common/atvoss/${path}.h)
endforeach()

# What hand-written aclnn functions include, from the toolkit and from the vendor's operator tree.
headers(aclnn/acl_meta.h aclnn/aclnn_base.h)
headers(aclnn_util.h aclnnop/aclnn_util.h)
foreach(name add addcdiv mul)
  headers(aclnnop/aclnn_${name}.h aclnnop/level2/aclnn_${name}.h)
endforeach()
headers(opdev/data_type_utils.h opdev/format_utils.h opdev/fp16_t.h opdev/bfloat16.h)
headers(opdev/make_op_executor.h opdev/op_def.h opdev/aicpu/aicpu_task.h
        opdev/tensor_view_utils.h opdev/framework_op.h)
headers(opdev/shape_utils.h opdev/fast_vector.h opdev/small_vector.h)
headers(opdev/platform.h platform/soc_spec.h)
headers(op_api/level2_base.h op_api/level2_base_caculation.h common/inc/op_api/level2_base.h)
headers(op_api/op_api_def.h common/inc/op_api/op_api_def.h)
headers(aclnn_kernels/contiguous.h aclnn_kernels/cast.h conversion/view_copy/op_api/view_copy.h)
headers(aclnn_kernels/rearrange.h aclnn_kernels/reshape.h aclnn_kernels/slice.h
        aclnn_kernels/transpose.h math/expand/op_api/expand.h
        conversion/broadcast_to/op_api/broadcast_to.h conversion/fill/op_api/fill.h
        conversion/squeeze/op_host/op_api/squeeze.h conversion/unsqueeze/op_host/op_api/unsqueeze.h)
headers(aclnn_kernels/arithmetic.h math/add/op_api/add.h math/mul/op_api/mul.h
        math/logical_and/op_api/logical_and.h math/logical_or/op_api/logical_or.h
        math/real_div/op_api/realdiv.h math/reduce_any/op_api/reduce_any.h)
headers(aclnn_kernels/assemble.h aclnn_kernels/pad.h aclnn_kernels/transdata.h)
links(include/opdev include/aclnn/opdev)

# The other shared headers of cann-ops.
headers(cann_ops/tiling/tiling_base.h cann_ops/tiling/tiling_templates_registry.h
        cann_ops/tiling/tiling_type.h)
headers(cann_ops/error/ops_error.h cann_ops/log/ops_log.h)
