// Ascend C's small standard library, which is the host's wherever the two agree.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

namespace AscendC {

namespace Std {

using std::add_const, std::add_const_t, std::remove_const, std::remove_const_t;
using std::add_cv, std::add_cv_t, std::remove_cv, std::remove_cv_t;
using std::add_lvalue_reference, std::add_lvalue_reference_t;
using std::add_pointer, std::add_pointer_t, std::remove_pointer, std::remove_pointer_t;
using std::add_rvalue_reference, std::add_rvalue_reference_t;
using std::add_volatile, std::add_volatile_t, std::remove_volatile, std::remove_volatile_t;
using std::bool_constant, std::false_type, std::integral_constant, std::true_type;
using std::conditional, std::conditional_t, std::enable_if, std::enable_if_t;
using std::decay, std::decay_t, std::remove_reference, std::remove_reference_t;
using std::declval, std::forward, std::move;
using std::forward_as_tuple;
using std::get, std::make_tuple, std::tie, std::tuple;
using std::index_sequence, std::make_index_sequence;
using std::is_array, std::is_array_v, std::is_pointer, std::is_pointer_v;
using std::is_base_of, std::is_base_of_v, std::is_convertible, std::is_convertible_v;
using std::is_const, std::is_const_v, std::is_reference, std::is_reference_v;
using std::is_floating_point, std::is_floating_point_v, std::is_integral, std::is_integral_v;
using std::is_same, std::is_same_v, std::is_void, std::is_void_v;
using std::tuple_element, std::tuple_size, std::tuple_size_v;

// The reference omits these two.
template <class T, class... Others>
inline constexpr bool is_one_of_v = (is_same_v<T, Others> || ...);
template <class T, class U>
using IsSame = is_same<T, U>;

template <size_t value>
using Int = integral_constant<size_t, value>;

template <class T>
using remove_cvref = remove_cv<remove_reference_t<T>>;
template <class T>
using remove_cvref_t = typename remove_cvref<T>::type;

template <class T>
struct is_tuple : false_type {};
template <class... Elements>
struct is_tuple<tuple<Elements...>> : true_type {};
template <class T>
inline constexpr bool is_tuple_v = is_tuple<remove_cvref_t<T>>::value;

template <class T, class U>
constexpr auto max(const T& first, const U& second) {
  return first > second ? first : second;
}

template <class T, class U>
constexpr auto min(const T& first, const U& second) {
  return first < second ? first : second;
}

template <class T>
constexpr T abs(T value) {
  return static_cast<T>(value > 0 ? value : 0 - value);
}

/// An integer's root is truncated.
template <class T>
T sqrt(T value) {
  using Real = conditional_t<is_integral_v<T>, long double, T>;
  return static_cast<T>(std::sqrt(static_cast<Real>(value)));
}

}  // namespace Std

// Older names.
using TrueType = std::true_type;
using FalseType = std::false_type;

template <class T, class U>
struct IsSameType : std::is_same<T, U> {};

template <bool condition, class Then, class Else>
struct Conditional : std::conditional<condition, Then, Else> {};

template <class T, class... Supported>
constexpr bool SupportType() {
  return (std::is_same_v<T, Supported> || ...);
}

}  // namespace AscendC
