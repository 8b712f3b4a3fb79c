#include "watchdog/watchdog.h"

#include <fmt/core.h>
#include <malloc.h>

#include <cstdio>
#include <utility>

#include "foothill/device/debugger.h"
#include "foothill/device/settings.h"

namespace foothill::launcher {
namespace {

using namespace std::chrono_literals;

/// The heap is shared with the host, which often allocates just after a launch.
constexpr auto kTimeBeforeHeapCounts = 1s;

/// A limit of zero is none.
bool isPast(std::chrono::nanoseconds time, std::chrono::nanoseconds limit) {
  return limit != 0s && time >= limit;
}

}  // namespace

void Watchdog::update(const void* worker, Status status) {
  const std::lock_guard lock(mutex_);
  advanceClock(worker, status);
  // Whoever debugs a kernel wants to look at a hang.
  if (device::isDebugged()) return;
  cores_[worker] = std::move(status.cores);
  const device::Settings& settings = device::settings();
  if (!signals_ && settings.signals) signals_.emplace();
  if (progress_.isStopped()) return;

  const std::chrono::nanoseconds time = status.sinceCoreEnded;
  const std::chrono::milliseconds noticeTime(settings.watchdogMilliseconds);
  const uint32_t signals = signals_ ? signals_->count() : 0;
  if (StopSignals::endsProcess() || signals > 1) {
    stop("the kernel was interrupted", "");
  } else if (signals == 1 && settings.stopsOnCtrlC && signals_->includesCtrlC() &&
             job_.entry == device::Entry::Stream) {
    printNotice("is stopped by Ctrl-C");
    hasCancelledLaunch_ = true;
    stop("", "");
  } else if (isPast(time, std::chrono::seconds(settings.timeoutSeconds))) {
    stop(fmt::format("the kernel has run for {} s without ending a block", settings.timeoutSeconds),
         "if it needs longer, raise FOOTHILL_TIMEOUT");
  } else if (isPast(clock_.total(), job_.timeout)) {
    stop(fmt::format("the kernel has passed its timeout of {} s", job_.timeout / 1.0s),
         "an attribute of the launch, or else aclrtSetOpExecuteTimeOut, sets that");
  } else if (time >= kTimeBeforeHeapCounts && heapIsFull()) {
    stop(fmt::format("the heap has grown by {} MiB while the kernel runs", settings.heapMib),
         "the checker's records grow with the work; if the kernel does end, raise "
         "FOOTHILL_HEAP_MIB or set FOOTHILL_CHECK=off");
  } else if (signals == 1 && !std::exchange(printedSignalNotice_, true)) {
    printNotice("is still running; a second Ctrl-C stops it");
  } else if (isPast(time, noticeTime) && !status.onlyPolls &&
             !std::exchange(printedDelayNotice_, true)) {
    printNotice(
        fmt::format("has run for {} s without ending a block, and goes on (FOOTHILL_WATCHDOG)",
                    noticeTime / 1.0s));
  }
}

void Watchdog::remove(const void* worker) {
  const std::lock_guard lock(mutex_);
  cores_.erase(worker);
  clock_.remove(worker);
}

void Watchdog::advanceClock(const void* worker, const Status& status) {
  const std::optional<std::chrono::nanoseconds> passed =
      clock_.add(worker, {status.activity, status.sinceCoreEnded, progress_.workers(),
                          progress_.changes(), KernelClock::Clock::now()});
  if (passed && job_.time != nullptr) job_.time->add(*passed);
}

bool Watchdog::heapIsFull() {
  const uint64_t limitMib = device::settings().heapMib;
  if (limitMib == 0) return false;
  const struct mallinfo2 heap = mallinfo2();
  const size_t bytes = heap.uordblks + heap.hblkhd;
  if (!heapBefore_) heapBefore_ = bytes;
  return bytes > *heapBefore_ + (limitMib << 20);
}

void Watchdog::stop(std::string reason, std::string advice) {
  finding_ = {device::Kind::Runaway, {}, std::move(reason)};
  if (!advice.empty()) finding_.notes.push_back({{}, std::move(advice)});
  hasStoppedLaunch_ = true;
  progress_.stop();
}

void Watchdog::printNotice(std::string_view message) const {
  std::vector<CoreStatus> all;
  for (const auto& [worker, cores] : cores_) all.insert(all.end(), cores.begin(), cores.end());
  locate(all);
  std::string text = fmt::format("foothill: kernel '{}' {}\n", launch_.kernelName, message);
  for (const auto& [site, message] : describe(launch_, std::move(all))) {
    const std::string place =
        site.file == nullptr ? "foothill" : fmt::format("{}:{}", site.file, site.line);
    text += fmt::format("{}: note: {}\n", place, message);
  }
  std::fputs(text.c_str(), stderr);
}

}  // namespace foothill::launcher
