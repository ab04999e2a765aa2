#include "server/http/multipart.hpp"

#include "server/http/header_text.hpp"

namespace chartd::server {
namespace {

constexpr std::size_t kMaxPartHeaderBytes = std::size_t{16} * 1024;
constexpr std::string_view kHeaderEnd = "\r\n\r\n";

auto bad_form(const Text& fault) {
  return fail(ErrorCode::bad_multipart,
              say("The multipart body {}.", "multipart 请求体{}。", fault));
}

std::string file_name_in(std::string_view headers) {
  constexpr std::string_view kName = "\r\ncontent-disposition:";
  const std::size_t found = lower_case(headers).find(kName);
  if (found == std::string::npos) return {};
  std::string_view value = headers.substr(found + kName.size());
  value = value.substr(0, value.find("\r\n"));
  return parameter(value, "filename").value_or(parameter(value, "filename*").value_or(""));
}

}  // namespace

MultipartReader::MultipartReader(std::string_view boundary, Sink sink)
    : delimiter_("\r\n--" + std::string(boundary)), sink_(std::move(sink)) {}

Outcome<> MultipartReader::feed(std::string_view chunk) {
  if (state_ != State::done) pending_ += chunk;
  while (state_ != State::done) {
    const Outcome<bool> moved_on = read_in_state();
    if (!moved_on) return tl::unexpected(moved_on.error());
    if (!*moved_on) break;
  }
  return {};
}

Outcome<bool> MultipartReader::read_in_state() {
  if (state_ == State::content) return read_content();
  if (state_ == State::headers) return read_headers();
  return read_after_boundary();
}

Outcome<bool> MultipartReader::read_content() {
  const std::size_t found = pending_.find(delimiter_);
  const bool has_ended = found != std::string::npos;
  // The tail may be the start of a delimiter.
  const std::size_t length =
      has_ended ? found : pending_.size() - std::min(pending_.size(), delimiter_.size() - 1);
  if (is_writing_) sink_.write(std::string_view(pending_).substr(0, length));
  pending_.erase(0, has_ended ? length + delimiter_.size() : length);
  if (has_ended) state_ = State::after_boundary;
  return has_ended;
}

Outcome<bool> MultipartReader::read_after_boundary() {
  pending_.erase(0, pending_.find_first_not_of(" \t"));
  if (pending_.size() < 2) return false;
  if (!pending_.starts_with("--") && !pending_.starts_with("\r\n")) {
    return bad_form({"has its boundary inside a part; choose a longer one",
                     "的内容中出现了 boundary；请换一个更长的"});
  }
  state_ = pending_.starts_with("--") ? State::done : State::headers;
  return true;
}

Outcome<bool> MultipartReader::read_headers() {
  const std::size_t end = pending_.find(kHeaderEnd);
  const std::size_t known_bytes =
      end == std::string::npos ? pending_.size() + 1 : end + kHeaderEnd.size();
  if (known_bytes > kMaxPartHeaderBytes + kHeaderEnd.size()) {
    return bad_form({"has a part whose header is over 16 KiB", "中有一部分的头部超过了 16 KiB"});
  }
  if (end == std::string::npos) return false;
  const std::string file_name = file_name_in(std::string_view(pending_).substr(0, end));
  if (has_file_ && !file_name.empty())
    return bad_form({"has several files; send one at a time", "含有多个文件；请每次发送一个"});
  is_writing_ = !file_name.empty() || !has_part_;
  has_file_ = has_file_ || !file_name.empty();
  has_part_ = true;
  if (is_writing_) sink_.begin(file_name);
  pending_.erase(0, end + kHeaderEnd.size());
  state_ = State::content;
  return true;
}

Outcome<> MultipartReader::finish() const {
  if (state_ != State::done)
    return bad_form({"ends before its last boundary; send it again",
                     "在最后一个 boundary 之前就结束了；请重新发送"});
  if (!has_part_) return bad_form({"has no file", "中没有文件"});
  return {};
}

}  // namespace chartd::server
