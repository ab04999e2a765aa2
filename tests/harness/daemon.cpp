#include "tests/harness/daemon.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "common/base/data_dir.hpp"
#include "tests/harness/raw_socket.hpp"

namespace chartd::test {

Daemon::Daemon(Words flags, Words environment, Words wrapper)
    : flags_(std::move(flags)), environment_(std::move(environment)), wrapper_(std::move(wrapper)) {
  start();
}

void Daemon::start(std::filesystem::path program) {
  program_ = std::move(program);
  start();
}

Daemon::~Daemon() {
  if (!process_) return;
  try {
    const int status = stop(kSigTerm);
    EXPECT_EQ(status, 0);
  } catch (const std::exception& failure) {
    ADD_FAILURE() << failure.what();
  }
}

void Daemon::start() {
  const Words command{program_,     "--bind",   "127.0.0.1", "--port", std::to_string(port_),
                      "--data-dir", data_dir(), "--no-mdns"};
  process_ = std::make_unique<Process>(wrapper_ + command + flags_, environment_);
  const std::string sign = "listening on port ";
  eventually([&] {
    return process_->output().find(sign) != std::string::npos || !process_->is_running();
  });
  const std::string banner = process_->output();
  if (banner.find(sign) == std::string::npos) {
    throw std::runtime_error("chartd did not start: " + std::exchange(process_, nullptr)->errors());
  }
  port_ = std::stoi(banner.substr(banner.find(sign) + sign.size()));
}

int Daemon::stop(int signal) {
  const std::unique_ptr<Process> process = std::move(process_);
  process->signal(signal);
  const int status = process->wait();
  if (status != 0 && signal != kSigKill) std::cerr << process->errors();
  return status;
}

std::string Daemon::token() const { return read_token(data_dir()); }

HttpReply Daemon::call(const std::string& method, const std::string& target,
                       const std::string& body, const NamedValues& headers) const {
  return http_call(parse_web_url(url()).value(), {method, target, headers, body});
}

std::string Daemon::upload(const std::string& package, const std::string& query) const {
  const HttpReply reply =
      call("PUT", "/test.pez" + query, package, {{"Authorization", "Bearer " + token()}});
  if (reply.status / 100 != 2) throw std::runtime_error("upload refused: " + reply.body);
  return Json::parse(reply.body).at("id");
}

std::string Daemon::current_id() const {
  const Json current = get_json("/api/v1/charts").at("current");
  return current.is_null() ? "" : current.get<std::string>();
}

bool Daemon::comes_to_serve(const std::string& name, int notes) const {
  return eventually([&] {
    const Json chart = get_json("/api/v1/charts/current");
    return chart.value("name", "") == name && chart["chart"]["notes"] == notes;
  });
}

bool Daemon::source_comes_to_say(const std::string& words) const {
  return eventually([&] { return call("GET", "/api/v1/sources").body.find(words) != words.npos; });
}

Outcome Daemon::verify_store() const {
  return run({program_, "--data-dir", data_dir(), "--verify-store"});
}

Outcome Daemon::chartctl(const Words& arguments) const {
  return run(Words{program_path("chartctl"), "--server", url()} + arguments);
}

Words Daemon::files_in(const std::string& subfolder) const {
  Words names;
  for (const auto& entry : std::filesystem::directory_iterator(data_dir() / subfolder)) {
    names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

std::uintmax_t Daemon::package_bytes() const {
  std::uintmax_t bytes = 0;
  for (const char* name : {"packages", "parts"}) {
    for (const auto& file : std::filesystem::directory_iterator(data_dir() / name)) {
      bytes += file.file_size();
    }
  }
  return bytes;
}

std::string verdict(const HttpReply& reply) {
  const Json body = Json::parse(reply.body, nullptr, false);
  const std::string status = std::to_string(reply.status);
  return body.contains("error") ? status + " " + body["error"].value("code", "") : status;
}

int free_port() { return ListeningSocket().port(); }

}  // namespace chartd::test
