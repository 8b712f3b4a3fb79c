#include "models/model.h"

#include <algorithm>
#include <utility>

#include "models/capture.h"
#include "registry.h"

namespace foothill::runtime {

bool Model::isRunning() const {
  return std::ranges::any_of(lastExecutions,
                             [](const auto& entry) { return !entry.second.hasEnded(); });
}

ModelTables& modelTables() {
  static auto* instance = new ModelTables;
  return *instance;
}

std::shared_ptr<Model> addModel(Model::Kind kind) {
  auto model = std::make_shared<Model>(Model{kind});
  model->context = currentContext()->handle;
  model->id = modelTables().modelsCreated++;
  model->handle = modelTables().models.add(model);
  return model;
}

void removeModel(Model& model) {
  stopCapture(model);
  for (const std::shared_ptr<Lane>& lane : model.lanes) {
    for (const std::shared_ptr<Node>& node : nodesOf(*lane)) {
      for (const std::shared_ptr<Model>& branch : node->branches) removeModel(*branch);
    }
    lane->model.reset();
    // A reset of the device has removed the stream already.
    if (lane->capturedFrom && lane->stream->lane) removeStream(lane->stream->handle);
  }
  for (const std::shared_ptr<Condition>& condition : model.conditions) {
    modelTables().conditions.removeIf([&](const Condition& each) { return &each == &*condition; });
    if (condition->word->freedAt) continue;
    freeBlock(reinterpret_cast<void*>(condition->word->allocation.begin),
              device::MemoryKind::Device)
        ->history.noteFreed();
  }
  modelTables().models.take(model.handle);
}

std::shared_ptr<Model> requireOwnModel(aclmdlRI handle) {
  std::shared_ptr<Model> model = modelTables().models.get(handle);
  if (model->context != currentContext()->handle) {
    reject(ACL_ERROR_RT_MODEL_CONTEXT, "model {} belongs to another context than the current one",
           model->id);
  }
  return model;
}

void rejectIfRunning(const Model& model) {
  if (!model.isRunning()) return;
  reject(ACL_ERROR_RT_MODEL_RUNNING, "model {} is running; call aclrtSynchronizeStream first",
         model.id);
}

std::shared_ptr<Lane> addLane(const std::shared_ptr<Stream>& stream) {
  stream->lane = std::make_shared<Lane>(Lane{stream});
  return stream->lane;
}

void leaveModels(Stream& stream) {
  if (stream.capturedInto) {
    Model& model = *stream.capturedInto->model.lock();
    failCapture(model, fmt::format("stream {} was destroyed", stream.id));
    // Nothing else could end the capture.
    if (model.capture->streams.front().get() == &stream) stopCapture(model);
  }
  if (stream.update) std::exchange(stream.update, nullptr)->group->isBeingUpdated = false;
  if (stream.lane) forgetTasks(*std::exchange(stream.lane, nullptr));
}

void forgetTasks(const Lane& lane) {
  forgetTasks(nodesOf(lane));
  for (const std::shared_ptr<TaskGroup>& group : lane.groups) {
    if (group->handle != nullptr) modelTables().groups.take(std::exchange(group->handle, nullptr));
  }
}

void forgetTasks(const std::vector<std::shared_ptr<Node>>& nodes) {
  for (const std::shared_ptr<Node>& node : nodes) {
    if (modelTables().tasks.find(node->handle)) modelTables().tasks.take(node->handle);
  }
}

std::vector<std::shared_ptr<Node>> nodesOf(const Lane& lane) {
  std::vector<std::shared_ptr<Node>> nodes;
  for (const std::shared_ptr<TaskGroup>& group : lane.groups) {
    nodes.insert(nodes.end(), group->nodes.begin(), group->nodes.end());
  }
  return nodes;
}

void forEachModel(Model& model, const std::function<void(Model&)>& visit) {
  visit(model);
  forEachNode(model, [&](const Node& node) {
    for (const std::shared_ptr<Model>& branch : node.branches) visit(*branch);
  });
}

void forEachNode(Model& model, const std::function<void(Node&)>& visit) {
  for (const std::shared_ptr<Lane>& lane : model.lanes) {
    for (const std::shared_ptr<Node>& node : nodesOf(*lane)) {
      visit(*node);
      for (const std::shared_ptr<Model>& branch : node->branches) forEachNode(*branch, visit);
    }
  }
}

}  // namespace foothill::runtime
