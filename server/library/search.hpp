#pragma once

#include <string>
#include <string_view>
#include <vector>

struct sqlite3;

namespace chartd::server {

/// What someone has typed to find a chart.
class Search {
 public:
  explicit Search(std::string_view query);

  /// Whether every word is somewhere in `text`. Order, case and the width of letters do not count.
  bool matches(std::string_view text) const;

 private:
  std::vector<std::string> words_;
};

/// Gives a connection the SQL function matches_search(text, query). Returns SQLite's result code.
int add_search_function(sqlite3* connection);

}  // namespace chartd::server
