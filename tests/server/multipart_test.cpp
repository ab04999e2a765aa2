#include "server/http/multipart.hpp"

#include <gtest/gtest.h>

namespace chartd::server {
namespace {

/// "name:bytes" of the file, or the error.
std::string read_form(std::string_view body, std::size_t chunk_size) {
  std::string file;
  MultipartReader reader("edge", {[&](const std::string& name) { file = name + ":"; },
                                  [&](std::string_view bytes) { file += bytes; }});
  Outcome<> outcome;
  for (std::size_t i = 0; outcome && i < body.size(); i += chunk_size) {
    outcome = reader.feed(body.substr(i, chunk_size));
  }
  if (outcome) outcome = reader.finish();
  return outcome ? file : outcome.error().message.english;
}

std::string part(const std::string& disposition, const std::string& bytes) {
  return "--edge\r\ncontent-DISPOSITION: form-data; " + disposition + "\r\n\r\n" + bytes + "\r\n";
}

TEST(Multipart, FindsTheFileAmongFieldsHoweverTheBodyIsCut) {
  const std::string bytes = "PK\r\n--edg\r\n-- --edge\r\n";
  const std::string body = "preamble\r\n" + part("name=note", "hello") +
                           part(R"(name="f"; filename="a;b.pez")", bytes) + part("name=z", "1") +
                           "--edge--\r\nepilogue";
  for (std::size_t size = 1; size <= body.size(); ++size) {
    ASSERT_EQ(read_form(body, size), "a;b.pez:" + bytes) << size;
  }
}

TEST(Multipart, WithoutAFileNameTheFirstPartIsTheFile) {
  EXPECT_EQ(read_form(part("name=f", "PK") + part("name=z", "1") + "--edge--", 5), ":PK");
}

TEST(Multipart, SaysWhatIsWrong) {
  const std::string file = part("filename=a", "PK");
  for (const auto& [body, fault] : {std::pair{file, "ends before"},
                                    {file + file + "--edge--", "several files"},
                                    {"--edge--", "no file"},
                                    {file + "--edges\r\n", "inside a part"},
                                    {part(std::string(20'000, 'x'), ""), "16 KiB"}}) {
    EXPECT_NE(read_form(body, 999).find(fault), std::string::npos) << fault;
  }
}

}  // namespace
}  // namespace chartd::server
