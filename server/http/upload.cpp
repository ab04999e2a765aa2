#include "server/http/upload.hpp"

#include <fmt/core.h>

#include "server/http/header_text.hpp"

namespace chartd::server {

Upload::Upload(const std::filesystem::path& folder, std::uint64_t max_bytes)
    : file_(folder, 0600), max_bytes_(max_bytes) {}

Result<> Upload::expect(std::string_view content_type,
                        std::optional<std::uint64_t> content_length) {
  if (lower_case(content_type).starts_with("multipart/")) {
    const std::string boundary = parameter(content_type, "boundary").value_or("");
    if (boundary.empty() || boundary.size() > 200) {
      return refuse(400, "bad-multipart",
                    "The Content-Type has no usable boundary. Let your HTTP library set it.");
    }
    const auto begin = [this](const std::string& name) {
      name_ = name.substr(name.find_last_of("/\\") + 1);
      file_.clear();
      hash_.emplace();
    };
    form_.emplace(boundary, MultipartReader::Sink{begin, [this](auto bytes) { store(bytes); }});
  }
  return check_size(content_length.value_or(0));
}

Result<> Upload::check_size(std::uint64_t body_bytes) const {
  constexpr std::uint64_t kFormOverhead = 64 * 1024;
  if (body_bytes <= max_bytes_ + (form_ ? kFormOverhead : 0) && file_.size() <= max_bytes_)
    return {};
  return refuse(413, "limit-exceeded",
                fmt::format("The upload is over {} bytes. Make the package smaller, or raise the "
                            "setting max_upload_bytes.",
                            max_bytes_));
}

Result<> Upload::write(std::string_view chunk) {
  body_bytes_ += chunk.size();
  if (auto fits = check_size(body_bytes_); !fits) return fits;
  if (form_) return form_->feed(chunk).and_then([this] { return check_size(body_bytes_); });
  store(chunk);
  return {};
}

void Upload::store(std::string_view bytes) {
  file_.append(bytes);
  hash_->update(bytes);
}

Result<> Upload::finish() {
  id_ = hash_->hex();
  return form_ ? form_->finish() : Result<>();
}

}  // namespace chartd::server
