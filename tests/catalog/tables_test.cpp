#include <gtest/gtest.h>

#include <set>

#include "acl/acl_base.h"
#include "foothill/catalog/calls.h"
#include "foothill/catalog/chips.h"
#include "foothill/device/element_list.h"
#include "opdev/platform.h"

namespace foothill::catalog {
namespace {

static_assert(!std::is_constructible_v<Support, TypeSet, TypeSet, TypeSet, TypeSet>,
              "a row that leaves out a family must not compile");

TEST(Types, HaveTheNumbersOfAcl) {
  const std::pair<aclDataType, std::string_view> kNames[] = {
      {ACL_FLOAT, "float32"},       {ACL_FLOAT16, "float16"},
      {ACL_BF16, "bfloat16"},       {ACL_DOUBLE, "float64"},
      {ACL_BOOL, "bool"},           {ACL_INT4, "int4"},
      {ACL_INT8, "int8"},           {ACL_UINT8, "uint8"},
      {ACL_INT16, "int16"},         {ACL_UINT16, "uint16"},
      {ACL_INT32, "int32"},         {ACL_UINT32, "uint32"},
      {ACL_INT64, "int64"},         {ACL_UINT64, "uint64"},
      {ACL_COMPLEX64, "complex64"}, {ACL_FLOAT8_E4M3FN, "float8_e4m3fn"}};
  for (const auto& [number, name] : kNames) EXPECT_EQ(findType(number)->name, name);
  EXPECT_EQ(findType(ACL_STRING), nullptr);
}

TEST(Types, EachElementIsFoundFromItsCppType) {
  []<size_t... index>(std::index_sequence<index...>) {
    static_assert(((isa::kElementType<isa::ElementAt<index>> == ElementType{index}) && ...));
    static_assert(((sizeof(isa::ElementAt<index>) == (kElements[index].bits + 7) / 8) && ...));
  }(std::make_index_sequence<kElementCount>());
  EXPECT_EQ(isa::kElementType<const long long>, ElementType::Int64);
  EXPECT_EQ(isa::kElementType<std::string>, ElementType::Other);
}

TEST(Families, EachHasChipsASeriesAndAnAlias) {
  for (const Family& family : kFamilies) {
    const Chip* chip = findChip("dav-" + std::to_string(family.npuArch));
    ASSERT_NE(chip, nullptr) << family.productName;
    EXPECT_EQ(&chip->family, &family);
  }
  for (const Series* series : allSeries()) {
    EXPECT_EQ(&findChip(series->operatorChip)->series, series);
  }
  for (const Chip& chip : allChips()) EXPECT_EQ(std::ranges::count(allSeries(), &chip.series), 1);
}

TEST(Families, AnswerWithTheVendorsEnumerators) {
  using Tiling = platform_ascendc::SocVersion;
  using Aclnn = op::SocVersion;
  const std::tuple<const char*, Tiling, Aclnn> kAnswers[] = {
      {"Ascend910A", Tiling::ASCEND910, Aclnn::ASCEND910},
      {"Ascend310P3", Tiling::ASCEND310P, Aclnn::ASCEND310P},
      {"Ascend310B4", Tiling::ASCEND310B, Aclnn::ASCEND310B},
      {"Ascend910B3", Tiling::ASCEND910B, Aclnn::ASCEND910B},
      {"Ascend910_9382", Tiling::ASCEND910B, Aclnn::ASCEND910_93},
      {"Ascend950PR_9579", Tiling::ASCEND950, Aclnn::ASCEND950}};
  for (const auto& [name, tiling, aclnn] : kAnswers) {
    EXPECT_EQ(static_cast<Tiling>(findChip(name)->family.tilingSocVersion), tiling) << name;
    EXPECT_EQ(static_cast<Aclnn>(findChip(name)->series.aclnnSocVersion), aclnn) << name;
  }
}

// From the table of products at the top of each call's page in the vendor's reference.
TEST(Calls, The950LacksExactlyTheseOfTheOlderFamilies) {
  const std::set<std::string_view> documented = {
      "BroadCastVecToMM",         "CheckLocalMemoryIA",  "DataCopy (L0C and UB)",
      "GetReduceRepeatMaxMinSpr", "InitSpmBuffer in L1", "LoadData (3-D, V1)",
      "LoadDataWithSparse",       "MmadWithSparse",      "MrgSort4",
      "ProposalConcat",           "ProposalExtract",     "RpSort16",
      "SetFixPipeAddr",           "SetFixPipeClipRelu",  "SetLoadDataBoundary",
      "SetSaturationFlag",        "VectorPadding",       "ListTensorDesc"};
  std::set<std::string_view> lacking;
  for (const Operation* operation : allOperations()) {
    const TypeSet types = operation->support.on(familyNumbered(3510));
    if (types.documented().empty() && types != kNotModelled) lacking.insert(operation->name);
  }
  EXPECT_EQ(lacking, documented);
}

}  // namespace
}  // namespace foothill::catalog
