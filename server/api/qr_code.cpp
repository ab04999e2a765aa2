#include "server/api/qr_code.hpp"

#include <fmt/core.h>
#include <qrcodegen/qrcodegen.hpp>

#include <array>
#include <string_view>

namespace chartd::server {
namespace {

using qrcodegen::QrCode;

/// The light border that scanners need, in modules.
constexpr int kBorder = 4;

QrCode encode(const std::string& text) {
  return QrCode::encodeText(text.c_str(), QrCode::Ecc::LOW);
}

}  // namespace

std::string qr_for_terminal(const std::string& text) {
  constexpr std::string_view kBlackOnWhite = "\x1b[38;5;16;48;5;231m";
  constexpr std::string_view kUsualColors = "\x1b[0m";
  constexpr std::array kBlocks{" ", "▄", "▀", "█"};
  const QrCode code = encode(text);
  std::string picture;
  for (int y = -kBorder; y < code.getSize() + kBorder; y += 2) {
    picture.append("  ").append(kBlackOnWhite);
    for (int x = -kBorder; x < code.getSize() + kBorder; ++x) {
      picture += kBlocks[2 * code.getModule(x, y) + code.getModule(x, y + 1)];
    }
    picture.append(kUsualColors).append("\n");
  }
  return picture;
}

std::string qr_svg(const std::string& text) {
  const QrCode code = encode(text);
  std::string modules;
  for (int y = 0; y < code.getSize(); ++y) {
    for (int x = 0; x < code.getSize(); ++x) {
      if (code.getModule(x, y)) modules += fmt::format("M{},{}h1v1h-1z", x + kBorder, y + kBorder);
    }
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {0}" shape-rendering="crispEdges">)"
      R"(<rect width="{0}" height="{0}" fill="#fff"/><path d="{1}"/></svg>)",
      code.getSize() + 2 * kBorder, modules);
}

}  // namespace chartd::server
