# The stand-in for torch_npu. python/foothill/torch_build.py makes what depends on the user's torch.
set(package python/pytorch/torch_npu)
links(include ${package}/include/third_party/acl/inc)
links(lib64/libfoothill.so ${package}/lib/libtorch_npu.so)

# Headers that extensions mostly just include.
foreach(name aten/NPUNativeFunctions aten/CustomFunctions core/NPUBridge core/npu/DeviceUtils
        core/npu/NPUMacros core/npu/npu_log framework/interface/EnvVariables
        framework/utils/CalcuOpUtil framework/utils/NpuUtils framework/utils/OpAdapter npu/Module)
  text_files("#include <torch_npu/csrc/framework/OpCommand.h>\n"
             ${package}/include/torch_npu/csrc/${name}.h)
endforeach()
