#include <png.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "common/derive/demo/demo.hpp"
#include "common/derive/demo/score.hpp"

namespace chartd::demo {
namespace {

constexpr int kWidth = 960;
constexpr int kHeight = 540;
constexpr double kHorizon = 370;
constexpr double kSunRadius = 84;
constexpr double kRingSpacing = 58;

Color blend(const Color& under, const Color& over, double share) {
  Color mixed{};
  for (std::size_t i = 0; i < mixed.size(); ++i) {
    mixed[i] = std::lerp(under[i], over[i], static_cast<float>(std::clamp(share, 0.0, 1.0)));
  }
  return mixed;
}

/// A low sun with evenly spaced rings around it, and their reflection below the horizon.
Color pixel(double x, double y) {
  const double height = std::abs(y - kHorizon);
  const double radius = std::hypot(x - kWidth / 2.0, height);
  Color color = blend({96, 52, 140}, {12, 18, 52}, height / kHorizon + radius / 1400);
  color = blend(color, {255, 128, 140}, 0.75 * std::exp(-radius / 170));
  const double ring_distance = std::abs(std::remainder(radius - kSunRadius, kRingSpacing));
  color =
      blend(color, {130, 225, 255}, std::min(1.0, 1.6 - ring_distance) * std::exp(-radius / 260));
  color = blend(color, {255, 236, 190}, kSunRadius - radius);
  if (y > kHorizon) color = blend(color, {8, 12, 36}, 0.55 + 0.12 * std::sin(height * 0.6));
  return blend(color, {255, 255, 255}, 2 - height);
}

}  // namespace

std::string cover_png() {
  std::vector<png_byte> pixels;
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) {
      for (const float channel : pixel(x, y)) pixels.push_back(static_cast<png_byte>(channel));
    }
  }
  png_image image{
      .version = PNG_IMAGE_VERSION, .width = kWidth, .height = kHeight, .format = PNG_FORMAT_RGB};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string png(size, '\0');
  if (png_image_write_to_memory(&image, png.data(), &size, 0, pixels.data(), 0, nullptr) == 0) {
    throw std::runtime_error(image.message);
  }
  png.resize(size);
  return png;
}

}  // namespace chartd::demo
