#include "common/base/sha256.hpp"

#include <gtest/gtest.h>

namespace chartd::test {
namespace {

TEST(Sha256, MatchesTheStandardsExampleInPieces) {
  Sha256 hash;
  hash.update("a");
  EXPECT_EQ(hash.hex(), sha256_hex("a"));
  hash.update("bc");
  EXPECT_EQ(hash.hex(), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

}  // namespace
}  // namespace chartd::test
