// The ACL calls that launch a kernel by its handle.
#include <cstring>
#include <memory>
#include <span>

#include "binaries/binary_handles.h"
#include "binaries/launch_options.h"
#include "foothill/base/modules.h"
#include "foothill/device/align.h"
#include "foothill/device/catalog.h"
#include "foothill/device/host_memory.h"
#include "foothill/runtime/chip_support.h"
#include "foothill/runtime/device_task.h"
#include "launch/queued_launch.h"

using namespace foothill;
using namespace foothill::launcher;
using namespace foothill::runtime;

namespace {

/// Copies the bytes to device memory, and points the placeholders at that copy.
std::shared_ptr<void> resolvePlaceholders(HostArguments& host) {
  if (host.placeholders.empty()) return nullptr;
  const size_t size = host.bytes.size();
  std::shared_ptr<void> copy =
      allocateForLaunch(device::alignUp(size, device::kBlockBytes) + device::kBlockBytes);
  void* memory = copy.get();
  std::memcpy(memory, host.bytes.data(), size);
  for (const auto [addrOffset, dataOffset] : host.placeholders) {
    if (addrOffset + sizeof(void*) > size || dataOffset >= size) {
      reject(ACL_ERROR_RT_PARAM_INVALID, "placeholder ({}, {}) lies outside {} bytes of arguments",
             addrOffset, dataOffset, size);
    }
    const void* address = static_cast<std::byte*>(memory) + dataOffset;
    std::memcpy(&host.bytes[addrOffset], static_cast<const void*>(&address), sizeof address);
  }
  return copy;
}

struct Request {
  uint64_t blocks;
  aclrtStream stream;
  const aclrtLaunchKernelCfg* config = nullptr;
  std::optional<ThreadShape> shape;
  size_t ubBytesOfThreads = 0;
};

Request threadRequest(dim3 grid, dim3 block, size_t ubBytes, aclrtStream stream,
                      const aclrtLaunchKernelCfg* config) {
  checkChipHas(Feature::Simt);
  return {countOf(grid), stream, config, ThreadShape{grid, block}, ubBytes};
}

void queue(const Request& request, QueuedLaunch launch) {
  const LaunchOptions options = readLaunchOptions(request.config);
  launch.config = {request.blocks, request.stream,
                   request.shape ? request.ubBytesOfThreads : options.dynamicUbBytes};
  launch.shape = request.shape;
  launch.timeout = options.timeout;
  launch.attributes = request.config;
  launcher::queue(launch);
}

/// Null if `func` is the kernel's own address.
aclrtFuncHandle handleIn(void* func) { return base::findModule(func) ? nullptr : func; }

HostArguments readHostArguments(const void* hostArgs, size_t argsSize,
                                const aclrtPlaceHolderInfo* placeholders, size_t placeholderCount) {
  requireArgumentSize("argsSize", argsSize);
  if (argsSize != 0) required(hostArgs, "hostArgs");
  if (placeholderCount != 0) required(placeholders, "placeHolderArray");
  const auto* bytes = static_cast<const std::byte*>(hostArgs);
  return {{bytes, bytes + argsSize}, {placeholders, placeholders + placeholderCount}};
}

void launchFromHost(const CompiledKernel& row, aclrtFuncHandle function, const Request& request,
                    HostArguments host) {
  requireEnoughArguments(row, host.bytes.size());
  const std::shared_ptr<void> data = resolvePlaceholders(host);
  host.bytes.resize(row.argumentBytes);
  queue(request, {row.kernel, {}, host.bytes, nullptr, function, data});
}

void launchFromArray(void* func, const Request& request, void** args) {
  const CompiledKernel row = requireKernel(func);
  std::vector<std::byte> packed(row.argumentBytes);
  for (size_t index = 0; const ArgumentSlot& slot : requireSlots(row)) {
    const void* value = required(args, "args")[index++];
    if (value == nullptr ||
        !device::isMappedByHost(reinterpret_cast<uintptr_t>(value), slot.bytes)) {
      reject(ACL_ERROR_INVALID_PARAM,
             "args[{}] is not the host address of {} bytes for kernel '{}'", index - 1, slot.bytes,
             row.kernel.name);
    }
    std::memcpy(&packed[slot.offset], value, slot.bytes);
  }
  queue(request, {row.kernel, {}, packed, nullptr, handleIn(func)});
}

void launchFromDevice(aclrtFuncHandle function, const Request& request, const void* arguments,
                      size_t size) {
  const CompiledKernel row = requireFunction(function);
  requireEnoughArguments(row, size);
  if (size != 0) requireDeviceMemory(arguments, size, "argsData");
  QueuedLaunch launch{row.kernel, {}, std::as_bytes(std::span(&arguments, 1)), arguments, function};
  launch.deviceArgumentBytes = size;
  queue(request, launch);
}

}  // namespace

aclError aclrtLaunchKernelWithConfig(aclrtFuncHandle funcHandle, uint32_t numBlocks,
                                     aclrtStream stream, aclrtLaunchKernelCfg* cfg,
                                     aclrtArgsHandle argsHandle, void* /*reserve*/) {
  return apiCall([&] {
    const CompiledKernel row = requireFunction(funcHandle);
    launchFromHost(row, funcHandle, {numBlocks, stream, cfg}, gather(argsHandle, row));
  });
}

aclError aclrtLaunchKernelWithHostArgs(aclrtFuncHandle funcHandle, uint32_t numBlocks,
                                       aclrtStream stream, aclrtLaunchKernelCfg* cfg,
                                       void* hostArgs, size_t argsSize,
                                       aclrtPlaceHolderInfo* placeHolderArray,
                                       size_t placeHolderNum) {
  return apiCall([&] {
    HostArguments host = readHostArguments(hostArgs, argsSize, placeHolderArray, placeHolderNum);
    launchFromHost(requireFunction(funcHandle), funcHandle, {numBlocks, stream, cfg},
                   std::move(host));
  });
}

aclError aclrtLaunchKernelWithArgsArray(void* func, uint32_t numBlocks, aclrtStream stream,
                                        aclrtLaunchKernelCfg* cfg, void** args) {
  return apiCall([&] { launchFromArray(func, {numBlocks, stream, cfg}, args); });
}

aclError aclrtLaunchSIMTKernelWithHostArgs(void* func, dim3 gridDim, dim3 blockDim,
                                           size_t dynUbufSize, aclrtStream stream,
                                           aclrtLaunchKernelCfg* cfg, void* hostArgs,
                                           size_t argsSize, aclrtPlaceHolderInfo* placeHolderArray,
                                           size_t placeHolderNum) {
  return apiCall([&] {
    const Request request = threadRequest(gridDim, blockDim, dynUbufSize, stream, cfg);
    HostArguments host = readHostArguments(hostArgs, argsSize, placeHolderArray, placeHolderNum);
    launchFromHost(requireKernel(func), handleIn(func), request, std::move(host));
  });
}

aclError aclrtLaunchSIMTKernelWithArgsArray(void* func, dim3 gridDim, dim3 blockDim,
                                            size_t dynUbufSize, aclrtStream stream,
                                            aclrtLaunchKernelCfg* cfg, void** args) {
  return apiCall([&] {
    launchFromArray(func, threadRequest(gridDim, blockDim, dynUbufSize, stream, cfg), args);
  });
}

aclError aclrtLaunchKernel(aclrtFuncHandle funcHandle, uint32_t numBlocks, const void* argsData,
                           size_t argsSize, aclrtStream stream) {
  return apiCall([&] { launchFromDevice(funcHandle, {numBlocks, stream}, argsData, argsSize); });
}

aclError aclrtLaunchKernelV2(aclrtFuncHandle funcHandle, uint32_t numBlocks, const void* argsData,
                             size_t argsSize, aclrtLaunchKernelCfg* cfg, aclrtStream stream) {
  return apiCall(
      [&] { launchFromDevice(funcHandle, {numBlocks, stream, cfg}, argsData, argsSize); });
}
