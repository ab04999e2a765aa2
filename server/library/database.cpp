#include "server/library/database.hpp"

#include <sqlite3.h>

#include <system_error>

#include "common/os/path.hpp"
#include "server/library/search.hpp"

namespace chartd::server {
namespace {

constexpr int kBusyTimeoutMs = 5000;

[[noreturn]] void throw_last_error(sqlite3* connection) {
  const int code = sqlite3_errcode(connection);
  const std::string what = std::string("the catalogue failed: ") + sqlite3_errmsg(connection);
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
    throw DamagedCatalogue(sqlite3_db_filename(connection, "main"), sqlite3_errmsg(connection));
  }
  if (code == SQLITE_FULL || sqlite3_extended_errcode(connection) == SQLITE_IOERR_SHMSIZE)
    throw std::system_error(std::make_error_code(std::errc::no_space_on_device), what);
  const int cause = sqlite3_system_errno(connection);
  if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause != 0) {
    throw std::system_error(cause, std::system_category(), what);
  }
  throw UserError(say("{0}", "谱面目录出错：{1}", what, sqlite3_errmsg(connection)));
}

}  // namespace

DamagedCatalogue::DamagedCatalogue(std::string_view path, const std::string& reason)
    : UserError(
          say("the catalogue {} is damaged ({}). Run chartd --verify-store, which sets it "
              "aside and rebuilds it",
              "谱面目录 {} 已损坏（{}）。请运行 chartd --verify-store，它会移走该文件并重建目录",
              path, reason)),
      reason_(reason) {}

void Query::Reset::operator()(sqlite3_stmt* statement) const { sqlite3_reset(statement); }

bool Query::next() {
  const int outcome = sqlite3_step(statement_.get());
  if (outcome != SQLITE_ROW && outcome != SQLITE_DONE)
    throw_last_error(sqlite3_db_handle(statement_.get()));
  return outcome == SQLITE_ROW;
}

std::int64_t Query::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

double Query::real(int column) const { return sqlite3_column_double(statement_.get(), column); }

std::string Query::text(int column) const {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement_.get(), column));
  if (bytes == nullptr) return {};
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

bool Query::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::optional<double> Query::optional_real(int column) const {
  return is_null(column) ? std::nullopt : std::optional(real(column));
}

std::optional<std::string> Query::optional_text(int column) const {
  return is_null(column) ? std::nullopt : std::optional(text(column));
}

void Query::bind(const Query& row) {
  sqlite3_stmt* source = row.statement_.get();
  for (int column = 0; column < sqlite3_column_count(source); ++column) {
    sqlite3_bind_value(statement_.get(), ++bound_, sqlite3_column_value(source, column));
  }
}

void Query::bind_null() { sqlite3_bind_null(statement_.get(), ++bound_); }

void Query::bind_integer(std::int64_t value) {
  sqlite3_bind_int64(statement_.get(), ++bound_, value);
}

void Query::bind_real(double value) { sqlite3_bind_double(statement_.get(), ++bound_, value); }

void Query::bind_text(std::string_view value) {
  // A null pointer would bind NULL.
  sqlite3_bind_text64(statement_.get(), ++bound_, value.empty() ? "" : value.data(), value.size(),
                      SQLITE_TRANSIENT, SQLITE_UTF8);
}

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close(connection); }

Database::Database(const std::filesystem::path& path, Purpose purpose) {
  sqlite3* connection = nullptr;
  const int outcome =
      sqlite3_open_v2(os::to_utf8(path).c_str(), &connection,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(connection);
  if (outcome != SQLITE_OK) throw_last_error(connection);
  sqlite3_busy_timeout(connection, kBusyTimeoutMs);
  if (add_search_function(connection) != SQLITE_OK) throw_last_error(connection);
  execute(purpose == Purpose::rescue
              ? "PRAGMA writable_schema = ON"
              : "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY");
}

Database::~Database() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
}

void Database::execute(const char* script) {
  if (sqlite3_exec(connection_.get(), script, nullptr, nullptr, nullptr) != SQLITE_OK) {
    throw_last_error(connection_.get());
  }
}

void Database::roll_back() noexcept {
  // This fails if SQLite has rolled back by itself, as it does on a full disk.
  sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

sqlite3_stmt* Database::prepared(std::string_view sql) {
  if (const auto known = statements_.find(sql); known != statements_.end()) return known->second;
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &statement,
                         nullptr) != SQLITE_OK) {
    throw_last_error(connection_.get());
  }
  return statements_.emplace(sql, statement).first->second;
}

int Database::changes() const { return sqlite3_changes(connection_.get()); }

}  // namespace chartd::server
