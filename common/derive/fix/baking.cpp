#include "common/derive/fix/baking.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/chart/event_value.hpp"
#include "common/floor/speed_ramp.hpp"

namespace chartd {
namespace {

/// In seconds: far below a frame, and far above the 1e-9 to which beats are written.
constexpr double kShortestPiece = 1e-6;

/// The shares of a piece at which its error is measured. The largest error may lie between two of
/// them, so each must stay under half of the bound.
constexpr std::array kProbes{0.5, 0.21, 0.79, 0.07, 0.93, 0.36, 0.64};

/// Allowances for rounding, as shares of the floor and of an event's change.
constexpr double kFloorRounding = 1e-12;
constexpr double kValueRounding = 1e-8;

/// Halves [from, to] until `fit` gives a piece for which `error` is small enough at each probe.
template <typename Fit, typename Error>
void bisect(double from, double to, double max_error, const Fit& fit, const Error& error,
            const EventSink& emit) {
  const Event piece = fit(from, to);
  const double middle = from + (to - from) / 2;
  const auto is_close = [&](double share) { return error(piece, share) <= max_error / 2; };
  if (to - from < 2 * kShortestPiece || middle <= from || middle >= to ||
      std::ranges::all_of(kProbes, is_close)) {
    return emit(piece);
  }
  bisect(from, middle, max_error, fit, error, emit);
  bisect(middle, to, max_error, fit, error, emit);
}

/// Bakes each smooth stretch by itself. `joints` are shares of the event's length.
template <typename Fit, typename Error>
void bake(const Event& event, double until, const std::vector<double>& joints, double max_error,
          const Fit& fit, const Error& error, const EventSink& emit) {
  double from = event.start_time;
  for (const double joint : joints) {
    const double time = std::lerp(event.start_time, event.end_time, joint);
    if (time < from + kShortestPiece || time > until - kShortestPiece) continue;
    bisect(from, time, max_error, fit, error, emit);
    from = time;
  }
  bisect(from, until, max_error, fit, error, emit);
}

}  // namespace

void bake_speed(const Event& event, SpeedModel model, double until, double max_error,
                const EventSink& emit) {
  const SpeedRamp ramp(event, model);
  const auto floor = [&](double time) { return ramp.distance(time - event.start_time); };
  // The parabola through the floor at both ends and in the middle.
  const auto fit = [&](double from, double to) {
    const double mean = (floor(to) - floor(from)) / (to - from);
    const double early_mean = (floor(from + (to - from) / 2) - floor(from)) / ((to - from) / 2);
    Event piece{.start_time = from,
                .end_time = to,
                .start = 2 * early_mean - mean,
                .end = 3 * mean - 2 * early_mean,
                .origin = event.origin};
    if (ramp.is_straight()) {
      piece.start = ramp.speed(0);
      piece.end = ramp.speed(to - from);
    }
    return piece;
  };
  const auto error = [&](const Event& piece, double share) {
    const double elapsed = (piece.end_time - piece.start_time) * share;
    const double gained = elapsed * std::lerp(piece.start, piece.end, share / 2);
    const double exact = floor(piece.start_time + elapsed);
    return std::abs(floor(piece.start_time) + gained - exact) - kFloorRounding * std::abs(exact);
  };
  if (ramp.is_straight()) return emit(fit(event.start_time, until));
  bake(event, until, ClippedEasing(event.curve).joints(), max_error, fit, error, emit);
}

void bake_value(const Event& event, double until, double max_error, const EventSink& emit) {
  const auto value = [&](double time) {
    return event.start + (event.end - event.start) * progress_at(event, time);
  };
  const auto fit = [&](double from, double to) {
    return Event{.start_time = from,
                 .end_time = to,
                 .start = value(from),
                 .end = value(to),
                 .origin = event.origin};
  };
  const auto error = [&](const Event& piece, double share) {
    const double exact = value(std::lerp(piece.start_time, piece.end_time, share));
    return std::abs(std::lerp(piece.start, piece.end, share) - exact) -
           kValueRounding * std::abs(event.end - event.start);
  };
  const auto joints =
      event.curve.is_bezier ? std::vector<double>{} : ClippedEasing(event.curve).joints();
  bake(event, until, joints, max_error, fit, error, emit);
}

}  // namespace chartd
