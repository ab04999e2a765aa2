#include "server/http/multipart.hpp"

#include "server/http/header_text.hpp"

namespace chartd::server {
namespace {

constexpr std::size_t kMaxPartHeaderBytes = 16 * 1024;

auto bad_form(const std::string& fault) {
  return refuse(400, "bad-multipart", "The multipart body " + fault + ".");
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

Result<> MultipartReader::feed(std::string_view chunk) {
  if (state_ != State::done) pending_ += chunk;
  while (state_ != State::done) {
    const Result<bool> moved_on = state_ == State::content   ? read_content()
                                  : state_ == State::headers ? read_headers()
                                                             : read_after_boundary();
    if (!moved_on) return tl::unexpected(moved_on.error());
    if (!*moved_on) break;
  }
  return {};
}

Result<bool> MultipartReader::read_content() {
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

Result<bool> MultipartReader::read_after_boundary() {
  pending_.erase(0, pending_.find_first_not_of(" \t"));
  if (pending_.size() < 2) return false;
  if (!pending_.starts_with("--") && !pending_.starts_with("\r\n")) {
    return bad_form("has its boundary inside a part; choose a longer one");
  }
  state_ = pending_.starts_with("--") ? State::done : State::headers;
  return true;
}

Result<bool> MultipartReader::read_headers() {
  const std::size_t end = pending_.find("\r\n\r\n");
  if (end == std::string::npos ? pending_.size() > kMaxPartHeaderBytes + 3
                               : end > kMaxPartHeaderBytes) {
    return bad_form("has a part whose header is over 16 KiB");
  }
  if (end == std::string::npos) return false;
  const std::string file_name = file_name_in(std::string_view(pending_).substr(0, end));
  if (has_file_ && !file_name.empty()) return bad_form("has several files; send one at a time");
  is_writing_ = !file_name.empty() || !has_part_;
  has_file_ = has_file_ || !file_name.empty();
  has_part_ = true;
  if (is_writing_) sink_.begin(file_name);
  pending_.erase(0, end + 4);
  state_ = State::content;
  return true;
}

Result<> MultipartReader::finish() const {
  if (state_ != State::done) return bad_form("ends before its last boundary; send it again");
  if (!has_part_) return bad_form("has no file");
  return {};
}

}  // namespace chartd::server
