// program CASE ARGUMENT...: one stress case, as a user's program would meet it.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <memory>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

#include "acl/acl.h"
#include "kernels.h"

namespace {

using Arguments = std::vector<std::string>;

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "failed: %s\n", what);
  std::_Exit(3);
}

void check(aclError status) { require(status == 0, status == 0 ? "" : aclGetRecentErrMsg()); }

int32_t* allocate(uint64_t count) {
  void* memory = nullptr;
  check(aclrtMalloc(&memory, count * sizeof(int32_t), ACL_MEM_MALLOC_HUGE_FIRST));
  return static_cast<int32_t*>(memory);
}

aclrtStream newStream() {
  aclrtStream stream = nullptr;
  check(aclrtCreateStream(&stream));
  return stream;
}

using Tile = std::vector<int32_t>;
constexpr size_t kTileBytes = kTile * sizeof(int32_t);

/// Differs from tile to tile, also between those that are 4 GiB apart.
Tile patternAt(uint64_t index, int32_t added = 0) {
  Tile tile(kTile);
  std::iota(tile.begin(), tile.end(), static_cast<int32_t>(index % 1000003) + added);
  return tile;
}

void fill(int32_t* x, uint64_t count) {
  for (uint64_t at = 0; at < count; at += kTile) {
    check(aclrtMemcpy(x + at, kTileBytes, patternAt(at).data(), kTileBytes,
                      ACL_MEMCPY_HOST_TO_DEVICE));
  }
}

void expect(const int32_t* y, uint64_t count, int32_t added) {
  Tile found(kTile);
  for (uint64_t at = 0; at < count; at += kTile) {
    check(aclrtMemcpy(found.data(), kTileBytes, y + at, kTileBytes, ACL_MEMCPY_DEVICE_TO_HOST));
    require(found == patternAt(at, added), "the result is right");
  }
}

/// Prints how far the peak of resident memory rises during its life.
class MemoryGauge {
 public:
  ~MemoryGauge() { std::printf("grew %lu KiB\n", peakKib() - before_); }

 private:
  static unsigned long peakKib() {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    status >> word;
    return std::stoul(word);
  }

  unsigned long before_ = peakKib();
};

void runInPlace(uint32_t blocks, uint64_t count) {
  int32_t* x = allocate(count);
  fill(x, count);
  const MemoryGauge gauge;
  increment({blocks, nullptr, x, x, count});
  check(aclrtSynchronizeStream(nullptr));
  expect(x, count, 1);
}

void runBarriers(uint64_t rounds) {
  const uint64_t count = rounds * 8 * kTile;
  int32_t* x = allocate(count);
  int32_t* y = allocate(count);
  fill(x, count);
  fill(y, count);
  const MemoryGauge gauge;
  incrementThroughBarriers({8, nullptr, x, y, count});
  check(aclrtSynchronizeStream(nullptr));
  expect(y, count, 1);
}

void runRelay(uint32_t blocks) {
  int32_t* slots = allocate((blocks + 1) * kSlot);
  const MemoryGauge gauge;
  check(aclrtMemset(slots, SIZE_MAX, 0, sizeof(int32_t) * kSlot * (blocks + 1)));
  relay({blocks, nullptr, slots});
  check(aclrtSynchronizeStream(nullptr));
  uint32_t last = 0;
  check(aclrtMemcpy(&last, 4, slots + (blocks * kSlot), 4, ACL_MEMCPY_DEVICE_TO_HOST));
  require(last == blocks, "every block took part");
}

void runLaunches(int32_t launches) {
  int32_t* x = allocate(kTile);
  fill(x, kTile);
  const MemoryGauge gauge;
  for (int32_t done = 0; done < launches; ++done) increment({1, nullptr, x, x, kTile});
  check(aclrtSynchronizeStream(nullptr));
  expect(x, kTile, launches);
}

/// All streams are released together.
void runStreams(uint32_t streams) {
  constexpr uint32_t kBlocks = 8;
  const uint64_t count = kBlocks * kTile;
  std::vector<Work> works;
  for (uint32_t index = 0; index < streams; ++index) {
    works.push_back({kBlocks, newStream(), allocate(count), allocate(count), count});
    fill(works.back().x, count);
    fill(works.back().y, count);
  }
  const MemoryGauge gauge;
  aclrtNotify gate = nullptr;
  aclrtEvent start = nullptr;
  const aclrtStream starter = newStream();
  check(aclrtCreateNotify(&gate, 0));
  check(aclrtCreateEvent(&start));
  check(aclrtWaitAndResetNotify(gate, starter, 0));
  check(aclrtRecordEvent(start, starter));
  for (const Work& work : works) {
    check(aclrtStreamWaitEvent(work.stream, start));
    incrementThroughBarriers(work);
  }
  check(aclrtRecordNotify(gate, nullptr));
  check(aclrtSynchronizeDevice());
  for (const Work& work : works) expect(work.y, count, 1);
}

void runCrowd(uint32_t streams) {
  const MemoryGauge gauge;
  for (uint32_t index = 0; index < streams; ++index) linger({24, newStream()});
  check(aclrtSynchronizeDevice());
}

/// Only the last tile is touched, and it is beyond 16 GiB: no 32-bit index reaches it.
void runFarTile() {
  constexpr uint64_t kFar = uint64_t{1} << 32;
  int32_t* x = allocate(kFar + kTile);
  fill(x + kFar, kTile);
  const MemoryGauge gauge;
  increment({1, nullptr, x, x, kTile}, kFar);
  check(aclrtSynchronizeStream(nullptr));
  expect(x + kFar, kTile, 1);
}

/// After each wrong kernel, a right one must still work, on the same cores.
void runMistakes(const Arguments& mistakes) {
  int32_t* zeros = allocate(kTile);
  for (const std::string& how : mistakes) {
    misbehave(how.c_str(), {4, nullptr, zeros});
    std::printf("%s: status %d\n", how.c_str(), aclrtSynchronizeStream(nullptr));
    require(std::current_exception() == nullptr, "the host handles no exception");
    runBarriers(2);
  }
}

/// As Python does.
void runWithHandler(const Arguments& mistakes) {
  static volatile std::sig_atomic_t calls = 0;
  const auto handler = +[](int) { calls = calls + 1; };
  std::signal(SIGINT, handler);
  runMistakes(mistakes);
  require(std::signal(SIGINT, SIG_DFL) == handler, "the handler is back");
  std::printf("the handler ran %d times\n", calls);
}

void leaveWorkQueued(uint32_t launches) {
  constexpr uint64_t kCount = 8 * kTile;
  for (uint32_t index = 0; index < launches; ++index) {
    const Work work{8, newStream(), allocate(kCount), allocate(kCount), kCount};
    incrementThroughBarriers(work);
    say({1, work.stream, nullptr, nullptr, index});
  }
}

void leaveEndlessKernels() {
  for (int index = 0; index < 4; ++index) misbehave("sleeps", {4, newStream(), allocate(kTile)});
}

/// Another thread releases the stream, once it has read a line.
void waitForNotify() {
  const aclrtStream waiter = newStream();
  aclrtNotify gate = nullptr;
  check(aclrtCreateNotify(&gate, 0));
  check(aclrtWaitAndResetNotify(gate, waiter, 0));
  std::thread releaser([gate] {
    std::getchar();
    check(aclrtSetDevice(0));
    check(aclrtRecordNotify(gate, nullptr));
  });
  check(aclrtSynchronizeStream(waiter));
  releaser.join();
}

void useDeviceInDestructor() {
  runLaunches(100);
  static const struct Late {
    ~Late() { runLaunches(100); }
  } late;
}

void overrunHostBuffer() {
  runMistakes({"faults"});
  const std::unique_ptr<char[]> small(new char[kTileBytes - 4]);
  aclrtMemcpy(small.get(), kTileBytes, allocate(kTile), kTileBytes, ACL_MEMCPY_DEVICE_TO_HOST);
}

void readNullOnHost() {
  runBarriers(2);
  const volatile int32_t* volatile nothing = nullptr;
  std::printf("%d\n", *nothing);
}

void leakOnHost() {
  runBarriers(2);
  for (int round = 0; round < 10; ++round) {
    [[maybe_unused]] const char* volatile lost = new char[1234];
  }
}

uint64_t number(const Arguments& arguments) { return std::stoull(arguments.at(0)); }

const std::map<std::string, void (*)(const Arguments&)> kCases = {
    {"tiles", [](const Arguments& size) { runInPlace(8, number(size) * kTile); }},
    {"barriers", [](const Arguments& size) { runBarriers(number(size)); }},
    {"blocks", [](const Arguments& size) { runInPlace(number(size), number(size) * kTile); }},
    {"relay", [](const Arguments& size) { runRelay(number(size)); }},
    {"launches", [](const Arguments& size) { runLaunches(static_cast<int32_t>(number(size))); }},
    {"streams", [](const Arguments& size) { runStreams(number(size)); }},
    {"crowd", [](const Arguments& size) { runCrowd(number(size)); }},
    {"far-tile", [](const Arguments&) { runFarTile(); }},
    {"mistakes", runMistakes},
    {"with-handler", runWithHandler},
    {"leave", [](const Arguments& size) { leaveWorkQueued(number(size)); }},
    {"leave-endless", [](const Arguments&) { leaveEndlessKernels(); }},
    {"standstill", [](const Arguments&) { waitForNotify(); }},
    {"destructor", [](const Arguments&) { useDeviceInDestructor(); }},
    {"host-overrun", [](const Arguments&) { overrunHostBuffer(); }},
    {"host-null", [](const Arguments&) { readNullOnHost(); }},
    {"host-leak", [](const Arguments&) { leakOnHost(); }},
};

}  // namespace

int main(int count, char** words) {
  require(count > 1, "a case is named");
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  check(aclrtSetDevice(0));
  kCases.at(words[1])({words + 2, words + count});
}
