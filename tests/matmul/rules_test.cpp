// The documented rules of Matmul, each with the verdict on a kernel that breaks it.
#include "../runtime/session.h"
#include "matmul/problem.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using enum ElementType;
using Mdl = Matmul<Halves, Halves, Floats, Floats, CFG_MDL>;

constexpr Launching k310P{.chip = "Ascend310P3"};
constexpr Launching k310B{.chip = "Ascend310B4"};

enum class Verdict { Warning, Error, Fault };

testing::AssertionResult got(const Outcome& outcome, Verdict verdict, const char* phrase,
                             const char* kind = "bad-parameter") {
  if (verdict == Verdict::Warning) return warned(outcome, kind, {phrase});
  if (outcome.stopped != (verdict == Verdict::Fault) ||
      outcome.text.find("error: ") == std::string::npos) {
    return testing::AssertionFailure() << "the verdict differs:\n" << outcome.text;
  }
  return found(outcome, kind, {phrase});
}

template <class Object = Served>
Outcome trySolving(Problem& p, const Launching& how = kMixed) {
  return tryWith<Object>(p, [&](auto& mm) { mm.IterateAll(p.c.from<float>()); }, how);
}

TEST(MatmulRules, NameTheFieldOfAnInvalidTiling) {
  using enum Verdict;
  const struct {
    int32_t TCubeTiling::* field;
    int32_t value;
    Verdict verdict;
    const char* complaint;
  } cases[] = {
      {&TCubeTiling::baseK, 0, Fault, "baseK = 0 is outside"},
      {&TCubeTiling::baseK, 1024, Fault, "baseM, baseK and dbL0A need 131072 bytes of L0A"},
      {&TCubeTiling::depthB1, 300, Fault, "depthA1 and depthB1 need"},
      {&TCubeTiling::singleCoreK, -5, Fault, "singleCoreK = -5"},
      {&TCubeTiling::baseM, 40, Error, "baseM = 40 is no multiple of 16"},
      {&TCubeTiling::depthA1, 1, Error, "depthA1 = 1 is less than stepM * stepKa"},
      {&TCubeTiling::stepKb, 1, Error, "stepN = 2 must be 1"},
      {&TCubeTiling::stepKa, 0, Error, "stepKa = 0 is outside"},
      {&TCubeTiling::dbL0C, 3, Error, "dbL0C = 3"},
      {&TCubeTiling::dbL0A, 0, Warning, "dbL0A = 0"},
      {&TCubeTiling::depthA1, 5, Warning, "depthA1 = 5 is neither"},
      {&TCubeTiling::depthB1, 12, Warning, "depthB1 = 12 is neither"},
      {&TCubeTiling::usedCoreNum, 51, Warning, "usedCoreNum = 51"},
  };
  for (const auto& [field, value, verdict, complaint] : cases) {
    Problem p(64, 64, 64);
    p.tiling.*field = value;
    EXPECT_TRUE(got(trySolving<Mdl>(p), verdict, complaint));
    EXPECT_EQ(static_cast<bool>(p.isSolved()), verdict != Fault) << complaint;
  }
}

TEST(MatmulRules, GoOnWhenTheRowsOfCOverlap) {
  Problem p(32, 64, 32);
  const auto body = [&](Served& mm) {
    mm.SetOrgShape(32, 64, 32, 32, 48);
    mm.IterateAll(p.c.from<float>());
  };
  EXPECT_TRUE(got(tryWith(p, body), Verdict::Error, "singleCoreN = 64, but the rows of C"));
}

TEST(MatmulRules, HoldDepthsAgainstStepsWithoutMdlToo) {
  Problem p(128, 128, 64);
  p.tiling.stepM = p.tiling.stepN = 1;
  EXPECT_EQ(trySolving(p).text, "") << "as the vendor's samples do after GetTiling";
  p.tiling.depthA1 = 1;
  EXPECT_TRUE(got(trySolving(p), Verdict::Warning, "depthA1 = 1 is less than"));
  EXPECT_TRUE(found(trySolving(p, {.type = kMixed.type, .strict = true}), "bad-parameter",
                    {"error: 'Matmul::Init'"}));
}

TEST(MatmulRules, CountTheBiasInL1) {
  // 256 blocks of 2 KiB fill L1.
  Problem p(32, 32, 32);
  p.tiling.depthA1 = p.tiling.depthB1 = 128;
  EXPECT_EQ(trySolving(p).text, "");
  p.tiling.isBias = 1;
  EXPECT_TRUE(got(trySolving(p), Verdict::Warning, "and isBias need 524416 bytes of L1"));
}

/// A product of zeros, in one block of C.
template <class A, class B, class C>
Outcome tryTypes(int32_t baseK, bool transposesA, bool transposesB,
                 const Launching& how = kCubeOnly) {
  Problem p(32, 32, 32);
  p.tiling.baseK = baseK;
  p.a = p.b = Matrix(Float, 32, 32);
  return tryKernel(
      [&] {
        MatmulImpl<A, B, C, InGm<typename GetMmDstType<typename A::T>::Type>> mm;
        mm.Init(&p.tiling);
        giveLocalWorkspace(mm, p.tiling);
        mm.SetTensorA(p.a.from<typename A::T>(), transposesA);
        mm.SetTensorB(p.b.from<typename B::T>(), transposesB);
        mm.SetQuantScalar(isa::bitCast<uint32_t>(1.0F));
        mm.IterateAll(p.c.from<typename C::T>());
      },
      how);
}

template <class T>
using Turning = InGm<T, CubeFormat::ND, true>;

TEST(MatmulRules, DemandIstransOfEachType) {
  EXPECT_TRUE(got(tryTypes<Halves, Halves, Floats>(32, true, false), Verdict::Warning, "ISTRANS"));
  EXPECT_TRUE(got(tryTypes<Floats, Floats, Floats>(32, false, true), Verdict::Error, "ISTRANS"));
  EXPECT_EQ((tryTypes<Turning<half>, Halves, Floats>(32, true, false).text), "");
}

TEST(MatmulRules, FitBaseKToTheTransposition) {
  const auto floats = tryTypes<Turning<float>, Turning<float>, Floats>;
  EXPECT_EQ(floats(8, false, true, kCubeOnly).text, "");
  EXPECT_TRUE(got(floats(8, true, true, kCubeOnly), Verdict::Warning, "no multiple of 16"));
  const auto bytes = tryTypes<Turning<int8_t>, Turning<int8_t>, InGm<int32_t>>;
  EXPECT_EQ(bytes(16, false, false, kCubeOnly).text, "");
  EXPECT_TRUE(got(bytes(16, false, true, kCubeOnly), Verdict::Warning, "no multiple of 32"));
}

TEST(MatmulRules, DemandThatEachWaitWasAnnounced) {
  Problem p(32, 32, 32);
  const auto wait = [&](bool announces, int waits) {
    return tryWith(p, [&](Served& mm) {
      mm.IterateAll<false>(p.c.from<float>(), 0, false, announces);
      for (int done = 0; done < waits; ++done) mm.WaitIterateAll();
    });
  };
  EXPECT_EQ(wait(true, 1).text, "");
  EXPECT_TRUE(got(wait(false, 1), Verdict::Error, "waitIterateAll"));
  EXPECT_TRUE(got(wait(true, 2), Verdict::Error, "no call asked for"));
}

template <class T, LayoutMode layout = LayoutMode::NORMAL>
using Batched = MatmulType<TPosition::GM, CubeFormat::ND, T, false, layout>;

TEST(MatmulRules, HoldForBatches) {
  Problem p(32, 32, 32);
  const auto announced = [&](auto& mm) {
    mm.template IterateBatch<false, true>(p.c.from<float>(), 1, 1, false);
    mm.WaitIterateBatch();
  };
  const auto unannounced = [&](auto& mm) {
    mm.template IterateBatch<false>(p.c.from<float>(), 1, 1, false);
    mm.WaitIterateBatch();
  };
  using In = Batched<half>;
  using Right = Matmul<In, In, Batched<float>>;
  EXPECT_EQ(tryWith<Right>(p, announced).text, "");
  EXPECT_TRUE(got(tryWith<Right>(p, unannounced), Verdict::Error, "waitIterateBatch"));
  EXPECT_TRUE(got(tryWith(p, announced), Verdict::Error, "needs a LayoutMode"));
  using TwoLayouts = Matmul<In, Batched<half, LayoutMode::BNGS1S2>, Batched<float>>;
  EXPECT_TRUE(got(tryWith<TwoLayouts>(p, announced), Verdict::Warning, "needs one LayoutMode"));
  using Many = Matmul<In, In, Batched<float>, Floats, CFG_MDL>;
  EXPECT_TRUE(got(tryWith<Many>(p, announced), Verdict::Warning, "only for the Norm template"));
}

TEST(MatmulRules, DemandAnEndBeforeAnotherObjectComputes) {
  Problem p(32, 32, 32);
  const auto turn = [&](const std::function<void(Served&)>& useFirst) {
    return tryWith(p, [&](Served& first) {
      Served second;
      second.Init(&p.tiling);
      p.feed(second);
      useFirst(first);
      second.IterateAll(p.c.from<float>());
    });
  };
  const GlobalTensor<float> c = p.c.from<float>();
  EXPECT_TRUE(got(turn([&](Served& mm) { mm.IterateAll(c), p.feed(mm); }), Verdict::Warning,
                  "call its End first"));
  EXPECT_EQ(turn([&](Served& mm) { mm.IterateAll(c), mm.IterateAll(c), mm.End(); }).text, "");
  EXPECT_EQ(turn([&](Served& mm) { mm.IterateAll<false>(c, 0, false, true); }).text, "");
}

TEST(MatmulRules, AskNoOrderOfAProgramThatGivesNoNotices) {
  Problem p(32, 32, 32);
  runKernel(
      [&] {
        matmul::Object objects[2];
        for (matmul::Object& object : objects) {
          object.type = &Served::kDescription;
          object.a = p.a.from<half>();
          object.b = p.b.from<half>();
          matmul::initialise(object, &p.tiling, {});
          matmul::iterateAll(object, {p.c.from<float>(), 0, false, false}, false, {});
          matmul::waitForCube(object, {});
        }
      },
      kMixed);
  EXPECT_TRUE(p.isSolved());
}

TEST(MatmulRules, AllowPartialSumsOfOneBlockOnly) {
  const auto addTwice = [](int rows, const Launching& how) {
    Problem p(rows, 32, 32);
    return tryWith(p, [&](Served& mm) { mm.Iterate(), p.feed(mm), mm.Iterate(true); }, how);
  };
  EXPECT_EQ(addTwice(32, kMixed).text, "");
  EXPECT_TRUE(got(addTwice(64, kMixed), Verdict::Warning, "one base block, but C is 64 by 32"));
  EXPECT_TRUE(got(addTwice(32, k310B), Verdict::Warning, "enPartialSum", "unsupported-on-soc"));
}

TEST(MatmulRules, DemandALocalWorkspaceOnThe310P) {
  Problem p(32, 32, 32);
  EXPECT_TRUE(got(trySolving(p, k310P), Verdict::Warning, "SetLocalWorkspace"));
  EXPECT_EQ(trySolving(p, k310B).text, "");
  EXPECT_EQ((tryTypes<Halves, Halves, Floats>(32, false, false, k310P).text), "");
}

TEST(MatmulRules, KeepHf32ToACubeCoreThatWorksAlone) {
  Problem p(32, 32, 32);
  const auto body = [&](auto& mm) { mm.SetHF32(true), mm.IterateAll(p.c.from<float>()); };
  EXPECT_TRUE(got(tryWith(p, body), Verdict::Warning, "ASCENDC_CUBE_ONLY"));
  EXPECT_EQ((tryWith<MatmulImpl<Halves, Halves, Floats>>(p, body, kCubeOnly).text), "");
}

template <TPosition position, CubeFormat format = CubeFormat::ND, class T = half>
using At = MatmulType<position, format, T>;

template <class A, class B, class C>
Outcome tryInit(const Launching& how) {
  const Problem p(32, 32, 32);
  return tryKernel([&] { MatmulImpl<A, B, C, Floats>().Init(&p.tiling); }, how);
}

TEST(MatmulRules, WarnOfFormsThatAChipLacks) {
  using enum CubeFormat;
  const auto sequential = [](const Launching& how) {
    Problem p(32, 32, 32);
    const auto body = [&](auto& mm) { mm.Iterate(), mm.GetTensorC(p.c.from<float>(), 0, true); };
    return tryWith<MatmulImpl<Halves, Halves, Floats>>(p, body, how);
  };
  const auto turnedBytes = [](const Launching& how) {
    return tryTypes<Turning<int8_t>, InGm<int8_t>, InGm<int32_t>>(32, true, false, how);
  };
  const struct {
    std::function<Outcome(const Launching&)> run;
    Launching lacking;
    const char* form;
  } cases[] = {
      {tryInit<At<TPosition::VECOUT>, Halves, Floats>, k310B, "an A in UB"},
      {tryInit<Halves, At<TPosition::TSCM, NZ>, Floats>, k310P, "a B in TSCM"},
      {tryInit<At<TPosition::GM, VECTOR>, Halves, Floats>, k310P, "VECTOR"},
      {tryInit<Halves, Halves, FloatsInUb>, k310B, "a C in UB"},
      {tryInit<Halves, Halves, At<TPosition::CO1, NZ, float>>, k310P, "a C in CO1"},
      {tryInit<Halves, Halves, At<TPosition::GM, ND_ALIGN>>, k310B, "ND_ALIGN"},
      {tryInit<InGm<int8_t>, InGm<int8_t>, InGm<int8_t>>, k310B, "a C of int8_t"},
      {sequential, k310B, "enSequentialWrite, which is not documented for the Ascend 310B"},
      {turnedBytes, k310P, "a transposed A, which is not documented for int8_t on"},
  };
  for (const auto& [run, lacking, form] : cases) {
    EXPECT_TRUE(got(run(lacking), Verdict::Warning, form, "unsupported-on-soc"));
    EXPECT_EQ(run(kCubeOnly).text, "") << form;
  }
}

using MatmulOnAStream = Session;

TEST_F(MatmulOnAStream, CallsTheSystemWorkspaceByItsName) {
  const Problem p(32, 32, 32);
  const auto findingsWith = [&](void* workspace) {
    const FindingClaim claim;
    const auto kernel = [workspace, tiling = p.tiling] {
      Served mm;
      REGIST_MATMUL_OBJ(nullptr, workspace, mm, &tiling);
    };
    EXPECT_OK(launch(stream, kernel, 1, kMixed.type));
    EXPECT_EQ(aclrtSynchronizeStream(stream) == ACL_SUCCESS, workspace != nullptr);
    return std::string(claim.text());
  };
  EXPECT_EQ(findingsWith(buffer(size_t{16} << 20)), "");
  EXPECT_PRED_FORMAT2(testing::IsSubstring,
                      "warning: 'REGIST_MATMUL_OBJ' got a system workspace of 64 bytes",
                      findingsWith(buffer(64)));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "GetWorkspaceSizes", findingsWith(nullptr));
}

}  // namespace
}  // namespace foothill::test
