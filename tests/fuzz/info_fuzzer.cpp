#include "common/base/encoding.hpp"
#include "common/base/text.hpp"
#include "common/check/phira/info_check.hpp"
#include "common/derive/fix/info_writer.hpp"
#include "common/package/info_file.hpp"
#include "tests/fuzz/fuzz.hpp"

// The first byte picks the format.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace chartd;
  using fuzz::require;
  if (size == 0) return -1;
  const InfoFormat format = kInfoFileNames[data[0] % kInfoFileNames.size()].format;
  const std::string bytes = fuzz::text_of(data + 1, size - 1);
  const InfoFile file = read_info_file(format, bytes);
  for (const InfoField& field : file.fields) {
    require(is_utf8(field.key) && is_utf8(field.value), "fields are UTF-8");
  }
  for (const InfoFault& fault : file.faults) {
    require(printable(fault.message.english) == fault.message.english, "faults are printable");
  }
  for (const InfoFault& refusal : phira_refusals(file)) {
    require(printable(refusal.message.english) == refusal.message.english,
            "refusals are printable");
  }
  PackageInfo info;
  apply_info_file(file, info);
  const InfoFile written = read_info_file(
      InfoFormat::yml, write_info_yml(info, format == InfoFormat::yml ? file : InfoFile{}));
  PackageInfo again;
  apply_info_file(written, again);
  require(written.faults.empty(), "the info.yml of fix has no fault");
  require(phira_refusals(written).empty(), "Phira takes it");
  require(again.name == info.name && again.chart == info.chart, "it keeps the values");
  return 0;
}
