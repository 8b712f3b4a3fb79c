// A row follows the steps on the call's reference page, where that gives them, and otherwise the
// usual way to compute the function. The degrees of polynomials are assumed.
#include "foothill/analysis/routines.h"

#include <map>
#include <string_view>

#include "timeline/rates.h"

namespace foothill::timeline {
namespace {

using catalog::Cost;

Routine operator+(const Routine& left, const Routine& right) {
  return {left.instructions + right.instructions,       left.narrowRepeat + right.narrowRepeat,
          left.wideRepeat + right.wideRepeat,           left.twoSources + right.twoSources,
          left.forEachRow + right.forEachRow,           left.sorts + right.sorts,
          left.computesInFloat || right.computesInFloat};
}

Routine operator*(int times, const Routine& each) {
  return times == 1 ? each : each + ((times - 1) * each);
}

/// An instruction over `share` of the operand.
Routine basic(Cost cost, double share = 1) {
  const VectorTiming timing = vectorTimingOf(cost);
  return {static_cast<double>(timing.instructions), share * timing.narrowRepeat,
          share * timing.wideRepeat};
}

using Table = std::map<std::string_view, Routine>;

/// What the rows are made of.
struct Parts {
  const Routine unary = basic(Cost::Simple);  // also with a scalar, and Cast, Copy or Duplicate
  const Routine binary = unary + Routine{.twoSources = 1};
  const Routine slow = basic(Cost::Slow);  // Exp, Ln, Sqrt or Div
  const Routine gather = basic(Cost::Gather);
  const Routine inFloat{.computesInFloat = true};
  const Routine sort{.sorts = 1};

  const Routine choose = unary + binary;          // Compares and Select
  const Routine term = binary + unary;            // of a polynomial
  const Routine perRow = basic(Cost::Simple, 0);  // on one value for each row
  const Routine reduce = basic(Cost::ReduceBlock) + basic(Cost::ReduceRepeat, 1.0 / 8);
  const Routine spread = basic(Cost::Simple, 1.0 / 8);  // Brcb, of one value for each row
  const Routine transpose = 2 * unary;

  const Routine logistic = 2 * unary + 2 * slow;  // x / (1 + exp(-a x))
  const Routine gelu = 3 * binary + unary + logistic;
  const Routine sine = 4 * unary + 3 * term + 5 * term + 2 * binary;  // range, series and sign
  const Routine arcsine = 2 * (7 * term) + 4 * unary + slow + 2 * choose;
  const Routine errorFunction = 2 * unary + binary + 11 * term + slow;
  const Routine power = unary + 2 * slow + binary + 4 * choose;
  const Routine softmax = 2 * (reduce + spread) + unary + 2 * slow;
  const Routine moments = 2 * (unary + reduce) + spread + 2 * unary;
  const Routine normalise = 3 * perRow + spread + unary + 2 * binary;
  const Routine quantise = 3 * unary + binary;

  Table functions() const;
  Table others() const;
};

Table Parts::functions() const {
  return {
      // Functions of each element
      {"Acos", inFloat + arcsine + 2 * unary},
      {"Acosh", inFloat + 2 * unary + binary + 2 * slow},
      {"Asin", inFloat + arcsine},
      {"Asinh", inFloat + 3 * unary + binary + 2 * slow + 2 * choose},
      {"Atan", inFloat + 3 * (6 * term) + 3 * slow + 4 * binary},
      {"Atanh", inFloat + 4 * unary + 2 * slow},
      {"Cos", inFloat + sine + unary},
      {"Cosh", inFloat + 2 * unary + 2 * slow + binary},
      {"Digamma", inFloat + 2 * sine + 8 * term + 8 * slow + 4 * choose},
      {"Erf", inFloat + errorFunction},
      {"Erfc", inFloat + errorFunction + slow + 3 * term},
      {"Fmod", inFloat + slow + unary + 2 * binary},
      {"Hypot", inFloat + 2 * unary + 4 * binary + 2 * slow + choose},
      {"Lgamma", inFloat + sine + 12 * term + 6 * slow + 4 * choose},
      {"Log10", slow + unary},
      {"Log2", inFloat + slow + unary},
      {"Power", inFloat + power},
      {"Sign", unary + 2 * choose},
      {"Sin", inFloat + sine},
      {"SinCos", inFloat + sine + 5 * term + 2 * choose},
      {"Sinh", inFloat + 2 * unary + 2 * slow + binary},
      {"Tan", inFloat + sine + slow},
      {"Tanh", inFloat + 5 * unary + 2 * slow},
      {"PhiloxRandom", 10 * (2 * basic(Cost::Double, 0.25) + 4 * basic(Cost::Simple, 0.25))},

      // Activations
      {"FasterGelu", logistic},
      {"FasterGeluV2", 8 * unary + 3 * binary + slow},
      {"GeGLU", inFloat + gelu + binary},
      {"Gelu", gelu},
      {"ReGlu", inFloat + unary + binary},
      {"Sigmoid", logistic + unary},
      {"Silu", logistic},
      {"SwiGLU", inFloat + logistic + binary},
      {"Swish", logistic},
      {"SoftMax", inFloat + softmax},
      {"SimpleSoftMax", inFloat + unary + 2 * slow},
      {"LogSoftMax", inFloat + softmax + slow + unary},
      {"SoftmaxFlash", inFloat + softmax + 8 * perRow + unary},
      {"SoftmaxFlashV2", inFloat + 2 * (reduce + spread) + unary + slow + 5 * perRow},
      {"SoftmaxFlashV3", inFloat + 3 * (reduce + spread) + 2 * unary + slow + 12 * perRow},
      {"SoftmaxGrad", inFloat + 2 * binary + reduce + spread + unary},
      {"SoftmaxGradFront", inFloat + binary + reduce + spread},
      {"AdjustSoftMaxRes", choose},
  };
}

Table Parts::others() const {
  return {
      // Reductions and normalisations
      {"Sum", basic(Cost::ReduceRepeat) + perRow},
      {"Mean", basic(Cost::ReduceRepeat) + 2 * perRow},
      {"ReduceXorSum", 3 * binary + 2 * unary + reduce},
      {"ReduceSum<pattern>", reduce},
      {"ReduceMean", reduce + perRow},
      {"ReduceMax<pattern>", reduce},
      {"ReduceMin<pattern>", reduce},
      {"ReduceProd", binary + transpose + 4 * perRow},
      {"ReduceAny", reduce},
      {"ReduceAll", reduce},
      {"CumSum", inFloat + 2 * transpose + binary},
      {"LayerNorm", inFloat + moments + normalise},
      {"BatchNorm", inFloat + moments + normalise},
      {"GroupNorm", inFloat + moments + normalise},
      {"DeepNorm", inFloat + term + moments + normalise},
      {"RmsNorm", inFloat + unary + reduce + 3 * perRow + spread + unary + binary},
      {"Normalize", inFloat + spread + unary + normalise},
      {"LayerNormGrad", inFloat + 3 * (reduce + spread) + 6 * binary + 5 * unary + 6 * perRow},
      {"LayerNormGradBeta", inFloat + 3 * binary},
      {"WelfordUpdate", inFloat + 5 * binary + unary},
      {"WelfordFinalize", moments + reduce + 2 * perRow},

      // Quantisation
      {"AscendQuant", quantise},
      {"AscendQuant (per token or group)", quantise},
      {"Quantize", quantise},
      {"AscendDequant", 2 * unary + Routine{.twoSources = 1, .forEachRow = 1}},
      {"AscendDequant (per token or group)", 2 * unary + binary},
      {"Dequantize", 2 * unary + binary},
      {"AscendAntiQuant", unary + 2 * binary},
      {"AscendAntiQuant (per token or group)", unary + 2 * binary},
      {"AntiQuantize", unary + 2 * binary},

      // Choosing, sorting and moving
      {"SelectWithBytesMask", unary + choose},
      {"DropOut", 2 * unary + binary},
      {"Concat", unary},
      {"Extract", 2 * basic(Cost::Double)},
      {"Sort", sort},
      {"Sort (MERGE_SORT)", sort + 2 * basic(Cost::Double)},
      {"Sort (RADIX_SORT)", 4 * (slow + gather)},
      {"TopK", unary + sort + 2 * perRow},
      {"TopK (RADIX_SELECT)", 4 * (slow + choose)},
      {"Arange", unary + 3 * perRow},
      {"ArithProgression", unary + 3 * perRow},
      {"Broadcast", spread + unary},
      {"Broadcast (with tiling)", unary},
      {"Pad", 2 * transpose + perRow},
      {"UnPad", 2 * transpose},
      {"TransData", 2 * transpose},
      {"Transpose (with tiling)", transpose},
      {"Transpose (types 13 to 16)", gather},
      {"BilinearInterpolation", basic(Cost::GatherBlocks) + spread + 2 * binary},
  };
}

Table makeRoutines() {
  const Parts parts;
  Table all = parts.functions();
  all.merge(parts.others());
  return all;
}

}  // namespace

const Routine* routineOf(const catalog::Operation& operation) {
  // Never destroyed: streams may still launch kernels while the process exits.
  static const auto& routines = *new auto(makeRoutines());
  if (operation.cost != Cost::Library) return nullptr;
  const auto found = routines.find(operation.name);
  return found == routines.end() ? nullptr : &found->second;
}

}  // namespace foothill::timeline
