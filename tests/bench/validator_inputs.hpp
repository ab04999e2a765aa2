#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

// The files that validator_bench checks. Each is made only when it is called for.

namespace chartd::bench {

/// A real chart's lines, repeated until the text has this size. Without the corpus, the demo's.
std::string repeated_chart(std::size_t bytes, bool is_indented);

/// One line with this many notes, and an eased speed event for each ten.
std::string crowded_line(int notes);

/// Lines that move and have a note, each the father of the next.
std::string father_chain(int lines);

struct Excess {
  std::string name;
  std::string setting;  ///< that the refusal must name
  std::function<std::string()> make;
};

/// A file past each default limit.
std::vector<Excess> excesses();

}  // namespace chartd::bench
