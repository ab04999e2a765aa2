#include "server/http/router.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <span>

#include "server/http/header_text.hpp"

namespace chartd::server {
namespace {

using Segments = std::vector<std::string>;

bool takes_rest(const std::string& part) { return part.ends_with("...}"); }

bool matches(const Segments& pattern, const Segments& path) {
  const bool is_open = !pattern.empty() && takes_rest(pattern.back());
  if (is_open ? path.size() < pattern.size() : path.size() != pattern.size()) return false;
  return std::equal(pattern.begin(), pattern.end(), path.begin(), [](auto& part, auto& segment) {
    return part.starts_with('{') || part == segment;
  });
}

Segments parameters_of(const Segments& pattern, const Segments& path) {
  Segments parameters;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (takes_rest(pattern[i])) {
      parameters.push_back(fmt::to_string(fmt::join(std::span(path).subspan(i), "/")));
    } else if (pattern[i].starts_with('{')) {
      parameters.push_back(path[i]);
    }
  }
  return parameters;
}

}  // namespace

void Router::add(Route route) {
  const auto parts = split_items(route.pattern, '/');
  Segments segments(parts.begin(), parts.end());
  entries_.push_back({.route = std::move(route), .segments = std::move(segments)});
}

const Route* Router::find(Request& request) const {
  std::string_view method = request.method;
  if (method == "HEAD") method = "GET";
  for (const Entry& entry : entries_) {
    if (!matches(entry.segments, request.target.segments) || entry.route.method != method) continue;
    request.parameters = parameters_of(entry.segments, request.target.segments);
    return &entry.route;
  }
  return nullptr;
}

std::string Router::allowed_methods(const Request& request) const {
  std::set<std::string> methods;
  for (const Entry& entry : entries_) {
    if (matches(entry.segments, request.target.segments)) methods.insert(entry.route.method);
  }
  if (methods.contains("GET")) methods.insert("HEAD");
  return fmt::to_string(fmt::join(methods, ", "));
}

std::vector<const Route*> Router::routes() const {
  std::vector<const Route*> all;
  all.reserve(entries_.size());
  for (const Entry& entry : entries_) all.push_back(&entry.route);
  return all;
}

}  // namespace chartd::server
