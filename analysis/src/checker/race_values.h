// Whether the values of two racing writes make the race harmless.
#pragma once

#include <map>
#include <optional>

#include "checker/core_order.h"
#include "checker/global_shadow.h"

namespace foothill::checker {

/// In rising order of weight: one verdict for a pair of origins overrides those before it.
enum class RaceVerdict : uint8_t {
  Unknown,   ///< none of the values was kept
  Harmless,  ///< every order gives the same result
  Unproven,  ///< so it does for the values that were kept
  Harmful,
};

class RaceValues {
 public:
  explicit RaceValues(Traces traces) : traces_(traces) {}

  RaceVerdict judge(const Piece& one, const Piece& other, Range common);

 private:
  /// What became of all that one core wrote from one origin.
  enum class Fate : uint8_t {
    Intact,   ///< memory holds it now
    Changed,  ///< it does not, though nothing has overwritten it but other cores in the same phase
    Unknown,
  };

  RaceVerdict compareValues(const Piece& one, const Piece& other, Range common);
  RaceVerdict compareTotals(const Piece& one, const Piece& other);
  RaceVerdict compareWithZero(const Piece& piece, Range common) const;
  Fate fateOf(const Piece& piece);
  bool mayBeOverwrittenInOrder(uint32_t core, const Origin* origin) const;

  Traces traces_;
  std::map<std::pair<uint32_t, const Origin*>, Fate> fates_;
};

}  // namespace foothill::checker
