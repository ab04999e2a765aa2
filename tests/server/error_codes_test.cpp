#include <gtest/gtest.h>

#include <set>

#include "common/base/text.hpp"
#include "common/protocol/errors.hpp"
#include "tests/support/paths.hpp"

namespace chartd::server {
namespace {

using StatusAndCode = std::pair<int, std::string>;

/// Each row of the table has a status, and its codes in backticks before any colon.
std::set<StatusAndCode> documented_codes() {
  const std::string page = test::read_bytes(test::source_path("docs/http.md"));
  std::set<StatusAndCode> codes;
  for (const std::string_view line :
       split(std::string_view(page).substr(page.find("## Errors")), '\n')) {
    const auto cells = split(line, '|');
    const auto status = cells.size() > 2 ? parse_decimal(cells[1]) : std::nullopt;
    if (!status) continue;
    const auto parts = split(cells[2].substr(0, cells[2].find(':')), '`');
    for (std::size_t i = 1; i < parts.size(); i += 2) codes.emplace(*status, parts[i]);
  }
  return codes;
}

TEST(ErrorCodes, TheHttpPageListsExactlyThoseOfTheEnum) {
  std::set<StatusAndCode> real;
  for (const PublicError& error : public_errors()) real.emplace(error.status, error.name);
  EXPECT_EQ(real.size(), public_errors().size());
  EXPECT_EQ(documented_codes(), real);
}

}  // namespace
}  // namespace chartd::server
