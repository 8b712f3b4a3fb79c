#include "watchdog/stop_signals.h"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <memory>
#include <mutex>
#include <utility>

#include "foothill/base/fork.h"
#include "watchdog/signal_handlers.h"

namespace foothill::launcher {
namespace {

/// For a launch that cannot be stopped, such as one that is blocked in the C library.
constexpr itimerspec kGraceTime{.it_interval = {}, .it_value = {.tv_sec = 5, .tv_nsec = 0}};

struct SavedSignal {
  int signal;
  struct sigaction previous;
  timer_t grace;  ///< sends the signal again
  bool isOurs;
};

constinit std::mutex mutex;
uint32_t holders = 0;
SavedSignal savedSignals[] = {{.signal = SIGINT}, {.signal = SIGTERM}};
std::atomic<uint32_t> received = 0;
std::atomic<uint32_t> ctrlCs = 0;
std::atomic<int> fatalSignal = 0;

void endProcess(int signal) {
  std::signal(signal, SIG_DFL);
  kill(getpid(), signal);
}

void onStop(int signal, siginfo_t* info, void* context) {
  const int savedErrno = errno;
  SavedSignal& own = savedSignals[signal == SIGINT ? 0 : 1];
  if (signal == SIGINT) ++ctrlCs;
  ++received;
  if (!callHandler(own.previous, signal, info, context)) {
    // A repeat does not count, since `timeout` sends each signal twice.
    if (info->si_code == SI_TIMER) {
      endProcess(signal);
    } else if (fatalSignal.exchange(signal) != signal) {
      timer_settime(own.grace, 0, &kGraceTime, nullptr);
    }
  }
  errno = savedErrno;
}

void takeOver(SavedSignal& own) {
  sigaction(own.signal, nullptr, &own.previous);
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = own.signal;
  own.isOurs =
      own.previous.sa_handler != SIG_IGN && timer_create(CLOCK_MONOTONIC, &event, &own.grace) == 0;
  if (!own.isOurs) return;
  const int restarts = own.previous.sa_handler == SIG_DFL ? SA_RESTART : 0;
  struct sigaction action{};
  action.sa_sigaction = onStop;
  action.sa_flags = SA_SIGINFO | restarts | (own.previous.sa_flags & (SA_RESTART | SA_ONSTACK));
  sigaction(own.signal, &action, nullptr);
}

void restore(const SavedSignal& own) {
  if (!own.isOurs) return;
  struct sigaction current{};
  sigaction(own.signal, nullptr, &current);
  if (current.sa_sigaction == onStop) sigaction(own.signal, &own.previous, nullptr);
}

// The launches that held the signals are the parent's, and a child inherits no timer.
const base::AfterFork kRestoreSignals([] {
  std::construct_at(&mutex);
  fatalSignal = 0;
  if (std::exchange(holders, 0) == 0) return;
  for (const SavedSignal& own : savedSignals) restore(own);
});

}  // namespace

StopSignals::StopSignals() : countBefore_(received), ctrlCsBefore_(ctrlCs) {
  const std::lock_guard lock(mutex);
  if (holders++ != 0) return;
  for (SavedSignal& own : savedSignals) takeOver(own);
}

StopSignals::~StopSignals() {
  std::unique_lock lock(mutex);
  if (holders != 0 && --holders == 0) {  // there are none after a fork inside a kernel
    for (const SavedSignal& own : savedSignals) {
      restore(own);
      if (own.isOurs && !endsProcess()) timer_delete(own.grace);
    }
    if (endsProcess()) endProcess(fatalSignal);
  }
  lock.unlock();
  while (endsProcess()) pause();
}

uint32_t StopSignals::count() const { return received - countBefore_; }

bool StopSignals::includesCtrlC() const { return ctrlCs != ctrlCsBefore_; }

bool StopSignals::endsProcess() { return fatalSignal != 0; }

}  // namespace foothill::launcher
