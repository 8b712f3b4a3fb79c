#include "foothill/ascendc/basic/copy.h"
#include "foothill/ascendc/basic/elementwise.h"
#include "foothill/ascendc/basic/identity.h"
#include "foothill/ascendc/basic/pipe.h"
#include "foothill/device/core.h"
#include "foothill/device/operation.h"
#include "support/kernels.h"

namespace foothill::test {
namespace {

using namespace AscendC;

struct Queues {
  TPipe pipe;
  TQue<TPosition::VECIN, 1> in;
  TQue<QuePosition::VECOUT, 1> out;

  explicit Queues(uint8_t buffers = 1) {
    pipe.InitBuffer(in, buffers, 256);
    pipe.InitBuffer(out, buffers, 256);
  }

  void doubleTile(GlobalTensor<float> source, GlobalTensor<float> target) {
    auto x = in.AllocTensor<float>();
    DataCopy(x, source, 64);
    in.EnQue(x);
    x = in.DeQue<float>();
    auto y = out.AllocTensor<float>();
    Add(y, x, x, 64);
    out.EnQue(y);
    in.FreeTensor(x);
    y = out.DeQue<float>();
    DataCopy(target, y, 64);
    out.FreeTensor(y);
  }
};

struct Narrator : device::CoreObserver, device::LaunchObserver {
  explicit Narrator(std::string& story) : story(story) {}

  std::unique_ptr<CoreObserver> observe(device::Core& /*core*/) override {
    return std::make_unique<Narrator>(story);
  }
  void onInstruction(const device::Instruction& instruction) override {
    story += std::string(instruction.operation.name) + "@" +
             std::string(device::nameOf(instruction.pipe)) + ":" +
             std::to_string(instruction.accesses[0].footprint.bytes()) + " ";
  }
  void onSync(const device::Sync& sync, isa::Site /*at*/) override {
    if (const auto* wait = std::get_if<device::FlagWaited>(&sync)) {
      story += std::string(device::nameOf(wait->event.from)) + ">" +
               std::string(device::nameOf(wait->event.to)) + " ";
    }
  }

  std::string& story;
};

TEST(Queue, CarriesTilesThroughTwoBuffersOnEveryBlock) {
  std::vector<float> x(size_t{8} * 320);
  std::vector<float> y(x.size());
  for (size_t i = 0; i < x.size(); ++i) x[i] = static_cast<float>(i);
  runKernel(
      [&] {
        Queues queues(2);
        for (int64_t at = GetBlockIdx() * 320; at < (GetBlockIdx() + 1) * 320; at += 64) {
          queues.doubleTile(globalOf(x)[at], globalOf(y)[at]);
        }
      },
      {.blocks = 8});
  for (size_t i = 0; i < x.size(); ++i) ASSERT_EQ(y[i], 2.0F * i);
}

TEST(Queue, ObserversSeeEachPipeAndEachEdge) {
  std::vector<float> x(64);
  std::vector<float> y(64);
  std::string story;
  const device::ObserverRegistration narrator(
      [&](device::Launch&) { return std::make_unique<Narrator>(story); });
  runKernel([&] { Queues().doubleTile(globalOf(x), globalOf(y)); });
  EXPECT_EQ(story, "DataCopy@MTE2:256 MTE2>V Add@V:256 V>MTE3 DataCopy@MTE3:256 V>MTE2 MTE3>V ");
}

TEST(Queue, HandsOutBuffersInTurnAndReportsItsState) {
  runKernel([] {
    Queues queues(2);
    std::vector<uint32_t> offsets;
    for (int round = 0; round < 3; ++round) {
      const auto tile = queues.in.AllocTensor<half>();
      EXPECT_EQ(tile.GetSize(), 128U);
      EXPECT_TRUE(queues.in.HasIdleBuffer());
      queues.in.EnQue(tile);
      EXPECT_TRUE(queues.in.HasTensorInQue());
      EXPECT_FALSE(queues.in.VacantInQue());
      queues.in.FreeTensor(queues.in.DeQue<half>());
      offsets.push_back(tile.address_.bufferAddr);
    }
    EXPECT_EQ(offsets, (std::vector<uint32_t>{0, 256, 0}));
  });
}

TEST(Queue, ResetGivesTheMemoryBack) {
  runKernel([] {
    TPipe pipe;
    TBuf<> buffer;
    for (int round = 0; round < 100; ++round) {
      GetTPipePtr()->InitBuffer(buffer, 150 * 1024);
      EXPECT_EQ(buffer.GetWithOffset<float>(8, 64).address_.bufferAddr, 64U);
      pipe.Reset();
    }
  });
}

TEST(Queue, AFullUnifiedBufferListsItsReservations) {
  const auto kernel = [] {
    TPipe pipe;
    TQue<TPosition::VECIN, 2> queue;
    pipe.InitBuffer(queue, 2, 100 * 1024);
  };
  EXPECT_TRUE(
      found(tryKernel(kernel), "buffer-overflow", {"94208 of its 196608", "102400 bytes at"}));
  runKernel(kernel, {.chip = "Ascend310B4"});
}

TEST(Queue, NamesEachMisuse) {
  using Tile = LocalTensor<float>;
  const struct {
    const char* kind;
    const char* phrase;
    void (*misuse)(Queues&, Tile);
  } cases[] = {
      {"queue-misuse", "buffers taken", [](Queues& q, Tile) { q.in.AllocTensor<float>(); }},
      {"queue-misuse", "finds no tensor", [](Queues& q, Tile) { q.in.DeQue<float>(); }},
      {"queue-misuse", "not from this queue", [](Queues& q, Tile t) { q.out.FreeTensor(t); }},
      {"queue-misuse", "has no buffers",
       [](Queues&, Tile) { TQue<TPosition::VECIN, 1>().AllocTensor<float>(); }},
      {"double-free", "already freed",
       [](Queues& q, Tile t) {
         q.in.FreeTensor(t);
         q.in.FreeTensor(t);
       }},
      {"use-after-free", "it was freed here",
       [](Queues& q, Tile t) {
         q.in.FreeTensor(t);
         Duplicate(t, 0.0F, 8);
       }},
      {"local-out-of-bounds", "4 bytes past the end of its buffer",
       [](Queues& q, Tile t) {
         t.SetValue(64, 0.0F);
         q.in.FreeTensor(t);
       }},
      {"event-mismatch", "never dequeued", [](Queues& q, Tile t) { q.in.EnQue(t); }},
      {"leak", "never freed", [](Queues&, Tile) {}},
  };
  for (const auto& each : cases) {
    const Outcome outcome = tryKernel([&] {
      Queues queues;
      each.misuse(queues, queues.in.AllocTensor<float>());
    });
    EXPECT_TRUE(found(outcome, each.kind, {each.phrase}));
  }
}

TEST(Queue, GoesOnAfterAMisuseAsADeviceDoes) {
  const struct {
    const char* kind;
    const char* phrase;
    void (*misuse)(Queues&);
  } cases[] = {
      {"queue-misuse", "another is still in use", [](Queues&) { const TPipe second; }},
      {"queue-misuse", "than its depth allows",
       [](Queues& q) {
         for (int tile = 0; tile < 2; ++tile) q.in.EnQue(q.in.AllocTensor<float>());
         for (int tile = 0; tile < 2; ++tile) q.in.FreeTensor(q.in.DeQue<float>());
       }},
      {"queue-misuse", "limit of 64 buffers",
       [](Queues& q) {
         for (TBuf<>& buffer : std::array<TBuf<>, 70>()) q.pipe.InitBuffer(buffer, 32);
       }},
      {"double-free", "already freed",
       [](Queues& q) {
         const auto tile = q.in.AllocTensor<float>();
         for (int time = 0; time < 20; ++time) q.in.FreeTensor(tile);
       }},
      {"use-after-free", "already freed",
       [](Queues& q) {
         const auto tile = q.in.AllocTensor<float>();
         q.in.FreeTensor(tile);
         q.in.EnQue(tile);
         q.in.FreeTensor(q.in.DeQue<float>());
       }},
      {"event-mismatch", "got event id 9",
       [](Queues&) {
         SetFlag<HardEvent::V_S>(9);
         WaitFlag<HardEvent::V_S>(1);
       }},
  };
  for (const auto& each : cases) {
    std::vector<float> x(64, 2);
    std::vector<float> y(64);
    const Outcome outcome = tryKernel([&] {
      Queues queues(2);
      each.misuse(queues);
      queues.doubleTile(globalOf(x), globalOf(y));
    });
    EXPECT_TRUE(found(outcome, each.kind, {"error: ", each.phrase}));
    EXPECT_EQ(y.back(), 4) << each.phrase;
  }
}

template <int32_t depth, bool allocatesInPlace, bool dequeuesInPlace>
void passOneTile() {
  TPipe pipe;
  TQue<TPosition::VECIN, depth> queue;
  pipe.InitBuffer(queue, 1, 32);
  LocalTensor<float> tile;
  if constexpr (allocatesInPlace) {
    queue.AllocTensor(tile);
  } else {
    tile = queue.template AllocTensor<float>();
  }
  queue.EnQue(tile);
  if constexpr (dequeuesInPlace) {
    queue.DeQue(tile);
  } else {
    tile = queue.template DeQue<float>();
  }
  queue.FreeTensor(tile);
}

TEST(Queue, TheFormsInPlaceAreForDepthZero) {
  runKernel(passOneTile<0, true, true>);
  runKernel(passOneTile<1, false, false>);
  EXPECT_TRUE(warned(tryKernel(passOneTile<0, false, true>), "queue-misuse",
                     {"'AllocTensor' returns a tensor, but its queue has depth 0"}));
  EXPECT_TRUE(
      warned(tryKernel(passOneTile<1, true, false>), "queue-misuse", {"'AllocTensor' takes"}));
  EXPECT_TRUE(warned(tryKernel(passOneTile<2, false, true>), "queue-misuse", {"'DeQue' takes"}));
}

TEST(Flags, MustComeInPairs) {
  constexpr HardEvent kEvent = HardEvent::MTE2_V;
  EXPECT_TRUE(found(tryKernel([] { SetFlag<kEvent>(0); }), "event-mismatch", {"MTE2_V flag 0"}));
  EXPECT_TRUE(found(tryKernel([] { WaitFlag<kEvent>(1); }), "deadlock", {"never set"}));
  EXPECT_TRUE(found(tryKernel([] { SetFlag<kEvent>(4); }, {.chip = "Ascend910A"}), "event-mismatch",
                    {"0 to 3"}));
  runKernel([] {
    TPipe pipe;
    const TEventID id = pipe.AllocEventID<kEvent>();
    EXPECT_EQ(pipe.FetchEventID(kEvent), id + 1);
    SetFlag<kEvent>(id);
    WaitFlag<kEvent>(id);
    pipe.ReleaseEventID<kEvent>(id);
    EXPECT_EQ(pipe.FetchEventID(kEvent), id);
  });
}

}  // namespace
}  // namespace foothill::test
