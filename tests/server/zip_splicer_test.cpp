#include "server/library/zip_splicer.hpp"

#include <gmock/gmock.h>

#include <random>

#include "common/base/user_error.hpp"
#include "common/check/report.hpp"
#include "server/library/package_files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/sample_chart.hpp"

namespace chartd::server {
namespace {

namespace fs = std::filesystem;

struct Splicing : testing::Test {
  Splicing() { folder.prepare(); }

  PackedInspection save(const test::Files& files) const {
    fs::remove_all(temp / "chart");
    for (const auto& [name, bytes] : files) test::write_bytes(temp / ("chart/" + name), bytes);
    return inspect_as_packed({.path = temp / "chart"});
  }
  /// Returns the id.
  std::string keep(SplicedZip zip) {
    const std::string id = zip.sha256;
    NewPackage package = std::move(zip);
    packages.keep(package);
    return id;
  }
  std::ptrdiff_t part_count() const {
    return std::distance(fs::directory_iterator(folder.parts()), {});
  }

  test::TempDir temp;
  DataFolder folder{temp / "data"};
  PackageFiles packages{folder};
  ZipSplicer splicer{packages.parts(), folder.incoming()};
};

TEST_F(Splicing, AnyRunOfEditsGivesRealZipsThatAreNamedByTheirHashes) {
  std::mt19937 random(14);
  test::Json chart = test::sample_chart();
  test::Files files = test::sample_files();
  for (int edit = 0; edit < 25; ++edit) {
    const std::string texture = fmt::format("图/{}.png", random() % 4);
    if (!files.contains(texture)) {
      chart["judgeLineList"].push_back(test::sample_line());
      chart["judgeLineList"].back()["Texture"] = texture;
    }
    files[texture] = test::png_header(8, 8) + std::string(random() % 3 * 200, 'x');
    if (random() % 4 == 0) files["song.wav"] = test::wav_bytes(10.0 + edit);
    files["chart.json"] = chart.dump();

    PackedInspection saved = save(files);
    const std::string id = keep(splicer.splice(saved));
    const Content zip = packages.open(id).value();
    const std::string bytes = zip.read_all();
    ASSERT_EQ(sha256_hex(bytes), id);
    EXPECT_EQ(ZipSplicer(packages.parts(), folder.incoming()).splice(saved).sha256, id);
    const std::size_t offset = random() % bytes.size();
    EXPECT_EQ(zip.read_at(offset, 70'000), bytes.substr(offset, 70'000));

    test::write_bytes(temp / "whole.pez", bytes);
    ASSERT_EQ(test::files_in(temp / "whole.pez"), files);
    take_as_zip(saved.inspection, id, zip.size(), {});
    EXPECT_EQ(report_json(make_report(saved.inspection)),
              report_json(make_report(inspect({.known_id = id, .zip = zip}))));
  }
}

TEST_F(Splicing, APartGoesWithItsLastPackageButNotUnderAReader) {
  test::Files files = test::sample_files();
  const std::string first = keep(splicer.splice(save(files)));
  const std::int64_t one_revision = packages.bytes();
  files["chart.json"] += " ";
  const std::string second = keep(splicer.splice(save(files)));
  EXPECT_LT(packages.bytes() - one_revision, 3000);
  EXPECT_FALSE(packages.enough_to_free(80'000, {first}));
  EXPECT_THAT(packages.enough_to_free(80'000, {first, second}).value(),
              testing::ElementsAre(first, second));

  std::optional<Content> download = packages.open(first);
  packages.remove(first);
  packages.remove(second);
  EXPECT_EQ(packages.bytes(), 0);
  EXPECT_EQ(sha256_of(download.value().source()), first);
  download.reset();
  EXPECT_EQ(part_count(), 0);
}

TEST_F(Splicing, AFileThatChangesAfterItsCheckIsRefusedAndLeavesNothing) {
  test::Files files = test::sample_files();
  const PackedInspection saved = save(files);
  files["chart.json"].back() = ' ';
  test::write_bytes(temp / "chart/chart.json", files["chart.json"]);
  EXPECT_THROW(splicer.splice(saved), UserError);
  EXPECT_EQ(part_count(), 0);
  EXPECT_TRUE(fs::is_empty(folder.incoming()));
}

TEST_F(Splicing, ASplitZipKeepsEveryByte) {
  const std::string zip = test::zip_of(test::sample_files());
  for (const std::string& bytes : {zip, zip + "more", zip.substr(0, zip.size() / 2)}) {
    HashedFileWriter file(folder.incoming());
    file.append(bytes);
    const std::string id = keep(split_zip(file.finish(), packages.parts()).value());
    EXPECT_EQ(packages.open(id).value().read_all(), bytes);
  }
  EXPECT_GT(part_count(), 0);
}

TEST(Skeleton, ADamagedOneNamesNoOtherFile) {
  EXPECT_FALSE(Skeleton::from_file(R"({"parts":[{"start":0,"size":1,"sha256":"../token"}]})"
                                   "\n"));
  EXPECT_FALSE(Skeleton::from_file(R"({"parts":[)"));
}

}  // namespace
}  // namespace chartd::server
