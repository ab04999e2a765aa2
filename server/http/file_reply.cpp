#include "server/http/file_reply.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "server/http/header_text.hpp"

namespace chartd::server {
namespace {

struct AskedRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;  ///< one past the last; no more than `first` if it lies outside the file
};

/// Empty for a header that is to be ignored: another unit, bad syntax, or several ranges.
std::optional<AskedRange> parse_range(std::string_view header, std::uint64_t size) {
  constexpr std::string_view kUnit = "bytes=";
  const std::size_t dash = header.find('-');
  if (!lower_case(header).starts_with(kUnit) || dash == std::string_view::npos) return std::nullopt;
  const std::string_view before = trimmed(header.substr(kUnit.size(), dash - kUnit.size()));
  const std::string_view after = trimmed(header.substr(dash + 1));
  const auto first = parse_count(before);
  const auto last = parse_count(after);
  if (before.empty() && last) return AskedRange{.first = size - std::min(*last, size), .end = size};
  if (first && after.empty()) return AskedRange{.first = *first, .end = size};
  if (!first || !last || *last < *first) return std::nullopt;
  return AskedRange{.first = *first, .end = *last < size ? *last + 1 : size};
}

Response labelled(HttpStatus status, const FileLabel& label) {
  Response response{.status = status};
  if (!label.vary.empty()) response.add_header("Vary", label.vary);
  return std::move(response)
      .with("ETag", '"' + label.etag + '"')
      .with("Cache-Control", label.is_immutable ? "max-age=31536000, immutable" : "no-cache");
}

/// Whether one of the header's tags is the file's, or stands for any. A weak tag promises only the
/// same meaning, and not the same bytes.
bool names_file(std::string_view header, const FileLabel& label, bool takes_weak_tags) {
  return std::ranges::any_of(split_items(header, ','), [&](std::string_view tag) {
    if (takes_weak_tags && tag.starts_with("W/")) tag.remove_prefix(2);
    return tag == "*" || (tag.size() > 2 && tag.substr(1, tag.size() - 2) == label.etag);
  });
}

/// Android's download manager and older browsers read only the plain name, which must be ASCII.
std::string attachment_header(const std::string& name) {
  const auto is_plain = [](char c) { return percent_encoded({&c, 1}).size() == 1; };
  std::string plain = name;
  std::ranges::replace(plain, ' ', '_');
  std::erase_if(plain, std::not_fn(is_plain));
  if (plain.empty() || plain.find_first_of("-_.") == 0) plain.insert(0, "chart");
  const std::string header = fmt::format("attachment; filename=\"{}\"", plain);
  return plain == name ? header : header + "; filename*=UTF-8''" + percent_encoded(name);
}

}  // namespace

std::optional<Response> conditional_answer(const Request& request, const FileLabel& label) {
  const auto required = request.header("if-match");
  if (required && !names_file(*required, label, /*takes_weak_tags=*/false)) {
    return error_response(ErrorCode::precondition_failed,
                          {"The file has changed since the download began. Start it again.",
                           "下载开始后文件已经更新。请重新下载。"});
  }
  if (names_file(request.header("if-none-match").value_or(""), label, /*takes_weak_tags=*/true)) {
    return labelled(HttpStatus::not_modified, label);
  }
  return std::nullopt;
}

Response file_reply(const Request& request, Content content, const FileLabel& label) {
  if (auto unchanged = conditional_answer(request, label)) return std::move(*unchanged);
  const std::uint64_t size = content.size();
  const auto condition = request.header("if-range");
  const auto range = !condition || *condition == '"' + label.etag + '"'
                         ? parse_range(request.header("range").value_or(""), size)
                         : std::nullopt;
  if (range && range->first >= range->end) {
    return error_response(ErrorCode::bad_range,
                          say("The file has only {} bytes.", "文件只有 {} 字节。", size))
        .with("Content-Range", fmt::format("bytes */{}", size));
  }

  Response response = labelled(range ? HttpStatus::partial_content : HttpStatus::ok, label)
                          .with("Content-Type", label.content_type)
                          .with("Accept-Ranges", "bytes");
  if (range) {
    response.add_header("Content-Range",
                        fmt::format("bytes {}-{}/{}", range->first, range->end - 1, size));
  }
  if (label.is_gzipped) response.add_header("Content-Encoding", "gzip");
  if (!label.attachment_name.empty()) {
    response.add_header("Content-Disposition", attachment_header(label.attachment_name));
  }
  const AskedRange sent = range.value_or(AskedRange{.first = 0, .end = size});
  response.file = FileBody{
      .content = std::move(content), .offset = sent.first, .length = sent.end - sent.first};
  return response;
}

bool accepts_gzip(const Request& request) {
  const auto codings = split_items(request.header("accept-encoding").value_or(""), ',');
  return std::ranges::any_of(codings, [](std::string_view coding) {
    const std::string weight = parameter(coding, "q").value_or("1");
    return lower_case(trimmed(coding.substr(0, coding.find(';')))) == "gzip" &&
           weight.find_first_not_of("0.") != std::string::npos;
  });
}

}  // namespace chartd::server
