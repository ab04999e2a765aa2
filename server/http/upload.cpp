#include "server/http/upload.hpp"

#include "common/base/text.hpp"
#include "server/http/header_text.hpp"

namespace chartd::server {
namespace {

constexpr std::size_t kLongestBoundary = 200;
/// What a form's boundaries, headers and other fields may add to the file.
constexpr std::uint64_t kFormOverheadBytes = std::uint64_t{64} * 1024;

}  // namespace

Upload::Upload(const std::filesystem::path& folder, std::uint64_t max_bytes)
    : file_(folder), max_bytes_(max_bytes) {}

Outcome<> Upload::expect(std::string_view content_type,
                         std::optional<std::uint64_t> content_length) {
  if (lower_case(content_type).starts_with("multipart/")) {
    const std::string boundary = parameter(content_type, "boundary").value_or("");
    if (boundary.empty() || boundary.size() > kLongestBoundary) {
      return fail(ErrorCode::bad_multipart,
                  {"The Content-Type has no usable boundary. Let your HTTP library set it.",
                   "Content-Type 中没有可用的 boundary。请让 HTTP 库来设置它。"});
    }
    const auto begin = [this](const std::string& path) {
      name_ = path.substr(path.find_last_of("/\\") + 1);
      file_.clear();
    };
    const auto append = [this](std::string_view bytes) { file_.append(bytes); };
    form_.emplace(boundary, MultipartReader::Sink{.begin = begin, .write = append});
  }
  return check_size(content_length.value_or(0));
}

Outcome<> Upload::check_size(std::uint64_t body_bytes) const {
  const std::uint64_t largest_body = max_bytes_ + (form_ ? kFormOverheadBytes : 0);
  if (body_bytes <= largest_body && file_.size() <= max_bytes_) return {};
  return fail(
      ErrorCode::body_too_large,
      say("The upload is over {} bytes. Make the package smaller, or raise the setting "
          "max_upload_bytes.",
          "上传的文件超过了 {} 字节。请缩小谱面包，或调高设置项 max_upload_bytes。", max_bytes_));
}

Outcome<> Upload::write(std::string_view chunk) {
  body_bytes_ += chunk.size();
  if (Outcome<> fits = check_size(body_bytes_); !fits) return fits;
  if (form_) return form_->feed(chunk).and_then([this] { return check_size(body_bytes_); });
  file_.append(chunk);
  return {};
}

Outcome<> Upload::check_complete() const { return form_ ? form_->finish() : Outcome<>(); }

}  // namespace chartd::server
