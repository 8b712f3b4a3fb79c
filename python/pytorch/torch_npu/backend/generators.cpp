#include "generators.h"

#include <ATen/CPUGeneratorImpl.h>

#include <array>
#include <mutex>

#include "devices.h"

namespace foothill::npu {
namespace {

class DeviceGenerator final : public c10::GeneratorImpl {
 public:
  DeviceGenerator(c10::Device device, at::Generator cpu)
      : GeneratorImpl(device, c10::DispatchKeySet(c10::DispatchKey::PrivateUse1)),
        cpu_(std::move(cpu)) {}

  const at::Generator& cpu() const { return cpu_; }

  void set_current_seed(uint64_t seed) override { cpu_.set_current_seed(seed); }
  uint64_t current_seed() const override { return cpu_.current_seed(); }
  uint64_t seed() override { return cpu_.seed(); }
  void set_offset(uint64_t offset) override { cpu_.set_offset(offset); }
  uint64_t get_offset() const override { return cpu_.get_offset(); }
  void set_state(const c10::TensorImpl& state) override {
    cpu_.unsafeGetGeneratorImpl()->set_state(state);
  }
  c10::intrusive_ptr<c10::TensorImpl> get_state() const override {
    return cpu_.unsafeGetGeneratorImpl()->get_state();
  }

 private:
  GeneratorImpl* clone_impl() const override { return new DeviceGenerator(device(), cpu_.clone()); }

  at::Generator cpu_;
};

}  // namespace

at::Generator makeGenerator(c10::DeviceIndex index) {
  return at::make_generator<DeviceGenerator>(c10_npu::detail::deviceAt(index),
                                             at::detail::createCPUGenerator());
}

const at::Generator& defaultGenerator(c10::DeviceIndex index) {
  static std::mutex mutex;
  static auto* generators = new std::array<at::Generator, kMostDevices>;
  const std::lock_guard lock(mutex);
  at::Generator& generator = generators->at(c10_npu::detail::deviceAt(index).index());
  if (!generator.defined()) {
    generator = makeGenerator(index);
    generator.seed();
  }
  return generator;
}

at::Generator cpuGeneratorOf(const at::Generator& generator) {
  TORCH_CHECK(generator.device().type() == kNpu,
              "Expected a 'npu' device type for generator but found '", generator.device().type(),
              "'");
  return generator.get<DeviceGenerator>()->cpu();
}

}  // namespace foothill::npu
