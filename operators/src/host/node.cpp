#include "host/node.h"

#include <type_traits>

#include "foothill/device/settings.h"
#include "host/status.h"

namespace foothill::operators {
namespace {

void completeSide(const Definition& definition, const std::vector<Parameter>& parameters,
                  std::vector<std::vector<Operand>>& arguments) {
  // Built-in operators of the same name may have more, which their callers leave absent.
  while (arguments.size() > parameters.size() && arguments.back().empty()) arguments.pop_back();
  if (arguments.size() > parameters.size()) {
    runtime::reject(kInvalidParameter, "operator {} got {} inputs or outputs, but declares {}",
                    definition.type, arguments.size(), parameters.size());
  }
  arguments.resize(parameters.size());
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Parameter::Count count = parameters[i].count;
    const size_t given = arguments[i].size();
    if (count == Parameter::Count::List || parameters[i].form == Parameter::Form::ScalarList)
      continue;
    if (given > 1 || (given == 0 && count == Parameter::Count::One)) {
      runtime::reject(kInvalidParameter, "operator {} takes one tensor for '{}', but got {}",
                      definition.type, parameters[i].name, given);
    }
  }
}

AttributeValue converted(const Definition& definition, const Attribute& attribute,
                         const AttributeValue& given) {
  if (given.index() == attribute.fallback.index()) return given;
  const auto convert = [&]<class To, class From>(const To&, const From& from) -> AttributeValue {
    if constexpr (std::is_arithmetic_v<To> && std::is_arithmetic_v<From>) {
      return static_cast<To>(from);
    } else {
      runtime::reject(kInvalidParameter, "attribute '{}' of operator {} has another type",
                      attribute.name, definition.type);
    }
  };
  return std::visit(convert, attribute.fallback, given);
}

}  // namespace

void complete(const Definition& definition, Invocation& invocation) {
  completeSide(definition, definition.inputs, invocation.inputs);
  completeSide(definition, definition.outputs, invocation.outputs);
  std::vector<AttributeValue>& values = invocation.attributes;
  for (size_t i = 0; i < definition.attributes.size(); ++i) {
    const Attribute& attribute = definition.attributes[i];
    if (i == values.size()) values.push_back(attribute.fallback);
    values[i] = converted(definition, attribute, values[i]);
  }
}

NodeSide Node::Side::fill(const std::vector<std::vector<Operand>>& arguments) {
  const bool readsDevice = device::processChip().family.hostSharesMemory;
  for (const std::vector<Operand>& operands : arguments) {
    parameters.push_back({tensors.size(), operands.size()});
    for (const Operand& operand : operands) {
      const void* data =
          operand.hostData == nullptr && readsDevice ? operand.deviceData : operand.hostData;
      tensors.emplace_back(operand.type, operand.format, operand.shape, data);
      sources.push_back({parameters.size() - 1, &operand, data});
    }
  }
  return {tensors.data(), tensors.size(), parameters.data(), parameters.size()};
}

template <class T>
const T* Node::keep(T value) {
  return static_cast<T*>(views_.emplace_back(std::make_shared<T>(std::move(value))).get());
}

template <class T>
const void* Node::view(const T& value) {
  if constexpr (std::is_same_v<T, std::string>) {
    return value.c_str();
  } else if constexpr (std::is_same_v<T, bool>) {
    // Tiling code that reads a number as another type stays inside these bytes.
    return keep(int64_t{value ? 1 : 0});
  } else {
    return &value;
  }
}

template <class T>
const void* Node::view(const std::vector<T>& list) {
  const void* data = nullptr;
  if constexpr (std::is_same_v<T, bool>) {
    data = keep(std::vector<uint8_t>(list.begin(), list.end()))->data();
  } else if constexpr (std::is_arithmetic_v<T>) {
    data = list.data();
  } else {
    std::vector<gert::ContinuousVector> rows;
    for (const T& row : list) rows.emplace_back(row.data(), row.size());
    data = keep(std::move(rows))->data();
  }
  return keep(gert::ContinuousVector(data, list.size()));
}

const Node::Source* Node::sourceOf(const gert::Tensor& tensor) const {
  for (size_t i = 0; i < inputs_.tensors.size(); ++i) {
    if (&inputs_.tensors[i] == &tensor) return &inputs_.sources[i];
  }
  return nullptr;
}

Node::Node(const Definition& definition, const Invocation& invocation) {
  for (const AttributeValue& value : invocation.attributes) {
    attributes_.push_back(std::visit([this](const auto& held) { return view(held); }, value));
  }
  info_ = {definition.type.c_str(),
           inputs_.fill(invocation.inputs),
           outputs_.fill(invocation.outputs),
           {attributes_.data(), attributes_.size()}};
}

}  // namespace foothill::operators
