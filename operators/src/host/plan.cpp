// Runs an operator's inference and tiling.
#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "foothill/device/align.h"
#include "foothill/device/settings.h"
#include "foothill/launcher/executor.h"
#include "foothill/runtime/system_options.h"
#include "host/callback.h"
#include "host/node.h"
#include "host/registry.h"
#include "host/status.h"
#include "host/variants.h"

namespace foothill::operators {
namespace {

constexpr size_t kTilingCapacity = 256 * 1024;
/// Far more than any device has, and too little for a sum to wrap.
constexpr uint64_t kMostWorkspaceBytes = uint64_t{1} << 56;

/// Calls `visit(parameter, operand)` for each operand, inputs first.
template <class Visit>
void forEachOperand(const Operator& op, Invocation& invocation, Visit visit) {
  for (size_t i = 0; i < op.inputs.size(); ++i) {
    for (Operand& operand : invocation.inputs[i]) visit(op.inputs[i], operand);
  }
  for (size_t i = 0; i < op.outputs.size(); ++i) {
    for (Operand& operand : invocation.outputs[i]) visit(op.outputs[i], operand);
  }
}

bool isPlain(ge::Format format) {
  constexpr ge::Format kPlain[] = {ge::FORMAT_ND,   ge::FORMAT_NCHW,  ge::FORMAT_NHWC,
                                   ge::FORMAT_HWCN, ge::FORMAT_NCDHW, ge::FORMAT_NDHWC,
                                   ge::FORMAT_NCL,  ge::FORMAT_NC};
  return std::ranges::count(kPlain, format) > 0;
}

size_t chooseCombination(const Operator& op, Invocation& invocation) {
  // Bindings label any tensor of three dimensions NCL, and public tiling code then expects ND.
  forEachOperand(op, invocation, [&](const Parameter& parameter, Operand& operand) {
    if (!op.strictFormats && operand.format == ge::FORMAT_NCL &&
        std::ranges::count(parameter.formats, ge::FORMAT_NCL) == 0) {
      operand.format = ge::FORMAT_ND;
    }
  });
  for (const bool exactly : {true, op.strictFormats}) {
    for (size_t i = 0; i < op.combinations(); ++i) {
      bool matches = true;
      forEachOperand(op, invocation, [&](const Parameter& parameter, const Operand& operand) {
        const ge::Format format = parameter.formats[i];
        const bool alike = !exactly && isPlain(format) && isPlain(operand.format);
        matches &= operand.type == parameter.types[i] && (alike || operand.format == format);
      });
      if (matches) return i;
    }
  }
  std::vector<std::string> given;
  forEachOperand(op, invocation, [&](const Parameter& parameter, const Operand& operand) {
    given.push_back(fmt::format("{} {} {}", parameter.name, serialName(operand.type),
                                serialName(operand.format)));
  });
  runtime::reject(kInvalidParameter, "operator {} does not declare the combination ({})", op.type,
                  fmt::join(given, ", "));
}

bool outputsAreEmpty(const Invocation& invocation) {
  bool any = false;
  for (const std::vector<Operand>& operands : invocation.outputs) {
    for (const Operand& operand : operands) {
      if (operand.shape.GetStorageShape().GetShapeSize() != 0) return false;
      any = true;
    }
  }
  return any;
}

void parseOnce(const Operator& op, const Node& node, fe::PlatFormInfos* platform) {
  static std::mutex mutex;
  static auto* parsed = new std::set<const Operator*>;
  const std::lock_guard lock(mutex);
  if (op.callbacks.parse == nullptr || parsed->contains(&op)) return;
  gert::TilingParseContext context(node.info(), platform, op.compileInfo);
  runCallback(op, node, "TilingParse", kTilingFailed, [&] { return op.callbacks.parse(&context); });
  parsed->insert(&op);
}

/// Returns the tiling key.
uint64_t runTiling(const Operator& op, Plan& plan) {
  if (op.callbacks.tiling == nullptr) {
    runtime::reject(kTilingFailed, "operator {} registers no tiling function", op.type);
  }
  static fe::PlatFormInfos processPlatform;
  const Node node(op, plan.invocation);
  parseOnce(op, node, &processPlatform);

  std::vector<std::byte> data(kTilingCapacity);
  gert::TilingContext context({node.info(), &processPlatform, op.compileInfo},
                              {data.data(), data.size()});
  runCallback(op, node, "tiling", kTilingFailed, [&] { return op.callbacks.tiling(&context); });
  if (context.GetTilingKey() == UINT64_MAX) rejectCallback(kNoKernel, op, "the choice of a key");
  const size_t bytes = context.GetRawTilingData()->GetDataSize();
  if (bytes > data.size()) {
    runtime::reject(kTilingFailed, "tiling of operator {} gives {} bytes, but has room for {}",
                    op.type, bytes, data.size());
  }
  if (context.GetBlockDim() == 0) {
    runtime::reject(kTilingFailed, "tiling of operator {} asks for no blocks", op.type);
  }
  if (context.GetBlockDim() > launcher::kMostBlocks) {
    runtime::reject(kTilingFailed, "tiling of operator {} asks for {} blocks, more than {}",
                    op.type, context.GetBlockDim(), launcher::kMostBlocks);
  }
  plan.tiling.assign(data.data(), data.data() + bytes);
  plan.blocks = context.GetBlockDim();
  plan.initialisesOutputs = context.NeedAtomic();
  const size_t workspaces = context.GetWorkspaceNum();
  for (const size_t size : std::span(context.GetWorkspaceSizes(workspaces), workspaces)) {
    if (size > kMostWorkspaceBytes) {
      runtime::reject(kTilingFailed, "tiling of operator {} asks for a workspace of {} bytes",
                      op.type, static_cast<int64_t>(size));
    }
    plan.workspaceBytes += device::alignUp(size, kWorkspaceAlignment);
  }
  return context.GetTilingKey();
}

void followShapes(const Operator& op, Invocation& invocation) {
  for (size_t i = 0; i < op.outputs.size(); ++i) {
    const auto leader = std::ranges::find(op.inputs, op.shapeLeaders[i], &Parameter::name);
    if (leader == op.inputs.end()) {
      runtime::reject(kInferenceFailed, "operator {} registers no InferShape function", op.type);
    }
    const std::vector<Operand>& sources = invocation.inputs[leader - op.inputs.begin()];
    for (size_t k = 0; k < std::min(sources.size(), invocation.outputs[i].size()); ++k) {
      invocation.outputs[i][k].shape = sources[k].shape;
    }
  }
}

}  // namespace

void inferShapes(const Definition& definition, Invocation& invocation) {
  const Operator& op = operatorOf(definition);
  complete(op, invocation);
  if (op.callbacks.inferShape == nullptr) return followShapes(op, invocation);

  const Node node(op, invocation);
  gert::InferShapeContext context(node.info());
  runCallback(op, node, "InferShape", kInferenceFailed,
              [&] { return op.callbacks.inferShape(&context); });
  size_t index = 0;
  for (std::vector<Operand>& operands : invocation.outputs) {
    for (Operand& operand : operands) {
      operand.shape.MutableOriginShape() = *context.GetOutputShape(index++);
      operand.shape.MutableStorageShape() = operand.shape.GetOriginShape();
    }
  }
}

Plan makePlan(const Definition& definition, Invocation invocation) {
  const Operator& op = operatorOf(definition);
  if (!op.runsOnChip) {
    const catalog::Chip& chip = device::processChip();
    runtime::reject(kNoKernel, "operator {} has no AddConfig(\"{}\"), which {} needs", op.type,
                    computeUnitOf(chip), chip.name);
  }
  complete(op, invocation);
  Plan plan{&op, std::move(invocation)};
  plan.combination = chooseCombination(op, plan.invocation);
  if (op.launchesWhenEmpty || !outputsAreEmpty(plan.invocation)) {
    plan.kernel = loadVariant(op, plan.combination, runTiling(op, plan));
  }
  forEachOperand(op, plan.invocation, [](const Parameter& /*parameter*/, Operand& operand) {
    operand.hostData = operand.deviceData = nullptr;
  });
  return plan;
}

}  // namespace foothill::operators

int32_t foothill::deterministicLevel() {
  return static_cast<int32_t>(runtime::systemOption(ACL_OPT_DETERMINISTIC));
}
