#pragma once

#include <memory>
#include <string>

#include "client/lib/client.hpp"
#include "common/base/json_fields.hpp"
#include "common/net/http_client.hpp"
#include "tests/harness/process.hpp"

namespace chartd::test {

/// The real chartd on a free port of loopback, with a data folder of its own. If it is running at
/// the end it is stopped, and the test fails unless it exits with 0: that is how sanitizers report.
class Daemon {
 public:
  /// `wrapper` is a command that runs it, such as prlimit.
  explicit Daemon(Words flags = {}, Words environment = {}, Words wrapper = {});
  ~Daemon();

  /// Returns the exit status.
  int stop(int signal);
  /// On the same port and data folder.
  void start();
  /// The same, with another build of chartd from now on.
  void start(std::filesystem::path program);

  int port() const { return port_; }
  std::string url() const { return "http://127.0.0.1:" + std::to_string(port_); }
  std::filesystem::path data_dir() const { return folder_ / "data"; }
  std::string token() const;
  Process& process() { return *process_; }
  client::Client client() const { return client::Client({url()}); }

  HttpReply call(const std::string& method, const std::string& target, const std::string& body = {},
                 const NamedValues& headers = {}) const;
  Json get_json(const std::string& target) const { return Json::parse(call("GET", target).body); }
  /// Returns the id, and throws unless the package is taken.
  std::string upload(const std::string& package, const std::string& query = {}) const;
  /// Empty if there is none.
  std::string current_id() const;
  /// Whether the current chart comes to be one with this name and so many notes.
  bool comes_to_serve(const std::string& name, int notes) const;
  /// Whether the list of sources, as JSON, comes to hold these words.
  bool source_comes_to_say(const std::string& words) const;
  Outcome chartctl(const Words& arguments) const;
  /// Runs chartd --verify-store on its data folder. Stop it first.
  Outcome verify_store() const;

  /// The names in a subfolder of the data folder.
  Words files_in(const std::string& subfolder) const;
  /// The size of all stored packages and parts on the disk.
  std::uintmax_t package_bytes() const;

 private:
  TempDir folder_;
  std::filesystem::path program_ = program_path("chartd");
  Words flags_;
  Words environment_;
  Words wrapper_;
  int port_ = 0;
  std::unique_ptr<Process> process_;
};

/// Such as "404 not-found", or only the status if the reply is no error.
std::string verdict(const HttpReply& reply);

/// A port of loopback that was free a moment ago.
int free_port();

}  // namespace chartd::test
