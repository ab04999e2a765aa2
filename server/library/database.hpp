#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "common/base/user_error.hpp"

struct sqlite3;
struct sqlite3_stmt;

// A thin layer over SQLite. Failures throw; a full disk is a std::system_error of ENOSPC.

namespace chartd::server {

/// SQLite cannot make sense of the file.
class DamagedCatalogue : public UserError {
 public:
  DamagedCatalogue(std::string_view path, const std::string& reason);

  /// In SQLite's words.
  const std::string& reason() const { return reason_; }

 private:
  std::string reason_;
};

/// One run of a statement.
class Query {
 public:
  explicit Query(sqlite3_stmt* statement) : statement_(statement) {}
  Query(Query&&) = default;

  /// Moves to the next row; false after the last.
  bool next();

  /// Columns count from 0.
  std::int64_t integer(int column) const;
  double real(int column) const;
  std::string text(int column) const;
  bool is_null(int column) const;
  std::optional<double> optional_real(int column) const;
  std::optional<std::string> optional_text(int column) const;

  /// Binds each column of another query's present row.
  void bind(const Query& row);

  template <typename Value>
  void bind(const Value& value) {
    if constexpr (requires { value.has_value(); }) {
      value ? bind(*value) : bind_null();
    } else if constexpr (std::is_integral_v<Value>) {
      bind_integer(static_cast<std::int64_t>(value));
    } else if constexpr (std::is_floating_point_v<Value>) {
      bind_real(value);
    } else {
      bind_text(value);
    }
  }

 private:
  void bind_null();
  void bind_integer(std::int64_t value);
  void bind_real(double value);
  void bind_text(std::string_view value);

  struct Reset {
    void operator()(sqlite3_stmt* statement) const;
  };
  std::unique_ptr<sqlite3_stmt, Reset> statement_;
  int bound_ = 0;
};

/// One connection, for one thread at a time.
class Database {
 public:
  /// For a rescue, SQLite reads on past what it can of a damaged schema or a cut-off end.
  enum class Purpose { use, rescue };

  explicit Database(const std::filesystem::path& path, Purpose purpose = Purpose::use);
  ~Database();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  /// Runs any number of statements without parameters.
  void execute(const char* script);
  void roll_back() noexcept;

  /// A statement is compiled once, so only one Query of a text may live at a time.
  template <typename... Values>
  Query query(std::string_view sql, const Values&... values) {
    Query query(prepared(sql));
    (query.bind(values), ...);
    return query;
  }

  /// Returns how many rows it has changed.
  template <typename... Values>
  int run(std::string_view sql, const Values&... values) {
    query(sql, values...).next();
    return changes();
  }

  /// The first column of a query that always has a row.
  template <typename... Values>
  std::int64_t count(std::string_view sql, const Values&... values) {
    Query row = query(sql, values...);
    row.next();
    return row.integer(0);
  }

  /// The first column of each row.
  template <typename... Values>
  std::vector<std::string> texts(std::string_view sql, const Values&... values) {
    std::vector<std::string> all;
    for (Query rows = query(sql, values...); rows.next();) all.push_back(rows.text(0));
    return all;
  }

  std::vector<std::string> primary_key(const std::string& table) {
    return texts("SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk", table);
  }

 private:
  sqlite3_stmt* prepared(std::string_view sql);
  int changes() const;

  struct Close {
    void operator()(sqlite3* connection) const;
  };
  std::unique_ptr<sqlite3, Close> connection_;
  std::map<std::string, sqlite3_stmt*, std::less<>> statements_;
};

}  // namespace chartd::server
