#include "common/base/content.hpp"

#include <algorithm>
#include <utility>

namespace chartd {

struct Content::State {
  struct Piece {
    Run run;
    std::filesystem::path path;  ///< set for a splice, whose run has no file yet
  };

  void append(Run run, std::filesystem::path path = {}) {
    if (run.size == 0) return;
    run.start = size;
    size += run.size;
    pieces.push_back({.run = std::move(run), .path = std::move(path)});
  }

  std::vector<Piece> pieces;
  std::uint64_t size = 0;
  std::shared_ptr<const std::string> memory;
  std::shared_ptr<const void> lease;
};

Content::Content(os::File file) {
  State state;
  const std::uint64_t file_size = file.size();
  state.append({.size = file_size, .file = std::make_shared<const os::File>(std::move(file))});
  state_ = std::make_shared<const State>(std::move(state));
}

Content::Content(std::shared_ptr<const std::string> bytes) : Content(std::move(bytes), {}, {}) {}

Content::Content(std::shared_ptr<const std::string> between, std::vector<Splice> splices,
                 std::shared_ptr<const void> lease) {
  State state{.memory = std::move(between), .lease = std::move(lease)};
  std::string_view rest = *state.memory;
  for (Splice& splice : splices) {
    const std::string_view gap = rest.substr(0, splice.start - state.size);
    rest.remove_prefix(gap.size());
    state.append({.size = gap.size(), .bytes = gap});
    state.append({.size = splice.size}, std::move(splice.path));
  }
  state.append({.size = rest.size(), .bytes = rest});
  state_ = std::make_shared<const State>(std::move(state));
}

std::uint64_t Content::size() const { return state_->size; }

Content::Run Content::run_at(std::uint64_t offset) const {
  const auto start_of = [](const State::Piece& piece) { return piece.run.start; };
  const State::Piece& piece =
      *std::prev(std::ranges::upper_bound(state_->pieces, offset, {}, start_of));
  Run run = piece.run;
  if (!piece.path.empty()) run.file = std::make_shared<const os::File>(os::File::open(piece.path));
  return run;
}

std::string Content::read_at(std::uint64_t offset, std::size_t count) const {
  const std::size_t wanted = std::min<std::uint64_t>(count, size() - std::min(offset, size()));
  return read_up_to(source(offset), wanted, wanted);
}

ByteSource Content::source(std::uint64_t offset) const {
  return [reader = ContentReader(*this), offset](std::span<char> buffer) mutable {
    const std::size_t count = reader.read_some_at(offset, buffer);
    offset += count;
    return count;
  };
}

std::size_t ContentReader::read_some_at(std::uint64_t offset, std::span<char> buffer) {
  if (offset >= content_.size()) return 0;
  if (offset < run_.start || offset - run_.start >= run_.size) run_ = content_.run_at(offset);
  const std::uint64_t within = offset - run_.start;
  buffer = buffer.first(std::min<std::uint64_t>(buffer.size(), run_.size - within));
  return run_.file ? run_.file->read_some_at(within, buffer)
                   : run_.bytes.copy(buffer.data(), buffer.size(), within);
}

}  // namespace chartd
