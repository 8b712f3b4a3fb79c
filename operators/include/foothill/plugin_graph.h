// The graph as a plug-in's callbacks see it; see register/register.h. Nothing defines these
// functions, so a plug-in's library links, and a program that builds a graph does not.
// Operator projects compile this as C++11.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "graph/ascend_string.h"
#include "graph/tensor.h"

// A definition's check of support calls these, and its library must load with every symbol bound.
// They cannot be reached without an object, and the constructors stay undefined.
#define FOOTHILL_GETTER __attribute__((weak))

namespace ge {

class TensorDesc {
 public:
  TensorDesc();
  explicit TensorDesc(Shape shape, Format format = FORMAT_ND, DataType type = DT_FLOAT);

  FOOTHILL_GETTER Shape GetShape() const;
  FOOTHILL_GETTER Shape GetOriginShape() const;
  FOOTHILL_GETTER Format GetFormat() const;
  FOOTHILL_GETTER Format GetOriginFormat() const;
  FOOTHILL_GETTER DataType GetDataType() const;
  void SetShape(const Shape& shape);
  void SetOriginShape(const Shape& shape);
  void SetFormat(Format format);
  void SetOriginFormat(Format format);
  void SetDataType(DataType type);
};

class Operator {
 public:
  Operator();

  FOOTHILL_GETTER std::string GetName() const;
  FOOTHILL_GETTER std::string GetOpType() const;
  FOOTHILL_GETTER graphStatus GetName(AscendString& name) const;
  FOOTHILL_GETTER graphStatus GetOpType(AscendString& type) const;

#define FOOTHILL_ATTRIBUTE(Type)                                                 \
  FOOTHILL_GETTER graphStatus GetAttr(const std::string& name, Type& out) const; \
  Operator& SetAttr(const std::string& name, const Type& value);
#define FOOTHILL_ATTRIBUTES(Type) FOOTHILL_ATTRIBUTE(Type) FOOTHILL_ATTRIBUTE(std::vector<Type>)
  FOOTHILL_ATTRIBUTES(bool)
  FOOTHILL_ATTRIBUTES(int32_t)
  FOOTHILL_ATTRIBUTES(uint32_t)
  FOOTHILL_ATTRIBUTES(int64_t)
  FOOTHILL_ATTRIBUTES(float)
  FOOTHILL_ATTRIBUTES(DataType)
  FOOTHILL_ATTRIBUTES(std::string)
  FOOTHILL_ATTRIBUTES(AscendString)
  FOOTHILL_ATTRIBUTE(std::vector<std::vector<int64_t>>)
#undef FOOTHILL_ATTRIBUTES
#undef FOOTHILL_ATTRIBUTE
  Operator& SetAttr(const std::string& name, const char* value);

  FOOTHILL_GETTER size_t GetInputsSize() const;
  FOOTHILL_GETTER size_t GetOutputsSize() const;
  FOOTHILL_GETTER TensorDesc GetInputDesc(uint32_t index) const;
  FOOTHILL_GETTER TensorDesc GetOutputDesc(uint32_t index) const;
  FOOTHILL_GETTER TensorDesc GetInputDescByName(const char* name) const;
  FOOTHILL_GETTER TensorDesc GetOutputDescByName(const char* name) const;
  graphStatus UpdateInputDesc(const std::string& name, const TensorDesc& description);
  graphStatus UpdateOutputDesc(const std::string& name, const TensorDesc& description);
  void DynamicInputRegister(const std::string& name, uint32_t count, bool atEnd = true);
  void DynamicOutputRegister(const std::string& name, uint32_t count, bool atEnd = true);
  Operator& SetInput(const std::string& name, const Operator& source);
  Operator& SetInput(uint32_t index, const Operator& source, uint32_t output);
};

class OperatorFactory {
 public:
  static Operator CreateOperator(const std::string& name, const std::string& type);
};

class Graph {
 public:
  Graph& SetInputs(const std::vector<Operator>& inputs);
  Graph& SetOutputs(const std::vector<Operator>& outputs);
  Graph& SetOutputs(const std::vector<std::pair<Operator, std::vector<size_t>>>& outputs);
};

}  // namespace ge

#undef FOOTHILL_GETTER
