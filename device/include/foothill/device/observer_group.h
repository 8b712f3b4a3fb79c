#pragma once

#include <array>
#include <memory>
#include <vector>

#include "foothill/device/observer.h"

namespace foothill::device {

/// The observers of one core. Any set of them is addressed as a single observer, or as null if it
/// is empty, so that the usual case of one costs a single call.
class ObserverGroup {
 public:
  void add(std::unique_ptr<CoreObserver> observer);
  /// This one gets the events that are for everyone, before the others do.
  void addInFront(std::unique_ptr<CoreObserver> observer);

  CoreObserver* everyone() const { return everyone_; }
  CoreObserver* wanting(Detail detail) const { return byDetail_[static_cast<size_t>(detail)]; }

 private:
  void join(CoreObserver*& group, CoreObserver& member);

  std::vector<std::unique_ptr<CoreObserver>> owned_;
  CoreObserver* everyone_ = nullptr;
  std::array<CoreObserver*, 2> byDetail_{};
};

}  // namespace foothill::device
