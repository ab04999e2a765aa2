#pragma once

#include <compare>
#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "common/protocol/errors.hpp"
#include "server/runtime/work_queues.hpp"

namespace chartd::server {

/// Names a file that can be made again from a package.
struct DerivedKey {
  std::string owner;  ///< the SHA-256 of what it is made from: a chart, or one of its files
  std::string name;   ///< a short, plain file name, never a client's own text

  auto operator<=>(const DerivedKey&) const = default;
};

/// Takes the bytes of a derived file. It throws if there is no space.
class DerivedOutput {
 public:
  virtual ~DerivedOutput() = default;

  virtual void append(std::string_view bytes) = 0;
  /// Drops what was appended so far.
  virtual void clear() = 0;
  /// In place of append(), for a builder that makes the file itself. Nothing is there yet. Such a
  /// file cannot be made on a full disk.
  virtual const std::filesystem::path& path() = 0;
};

/// A derived file, and how to make it.
struct Derivation {
  /// It may be called more than once. After a stop it throws Stopped.
  using Builder = std::function<Outcome<>(DerivedOutput& out, const std::stop_token& stop)>;

  DerivedKey key;
  Builder build;
  Queue queue = Queue::derivation;
  /// Another derived file that `build` reads. It is made first, so that no thread waits for it.
  std::shared_ptr<const Derivation> input;
  /// The id of a chart that `build` reads besides the owner, if there is one.
  std::string other_chart;
};

}  // namespace chartd::server
