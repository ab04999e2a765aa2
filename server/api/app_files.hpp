#pragma once

#include <span>
#include <string_view>

namespace chartd::server {

struct AppFile {
  std::string_view path;  ///< below /app/
  std::string_view bytes;
};

/// The built web app. cmake/embed_app.cmake writes the definition.
std::span<const AppFile> app_files();

}  // namespace chartd::server
