#include "client/lib/client.hpp"

#include <optional>

#include "client/lib/requests.hpp"
#include "common/base/sha256.hpp"
#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"
#include "common/protocol/message_json.hpp"

namespace chartd::client {
namespace {

constexpr int kHttpCreated = 201;
constexpr int kHttpUnprocessable = 422;  ///< a package that does not pass; the body is its report

bool is_success(int status) { return status / 100 == 2; }

std::string chart_path(const std::string& id) { return "/api/v1/charts/" + percent_encoded(id); }

template <typename Read>
auto decode_reply(const Endpoint& endpoint, const std::string& body, Read read) {
  auto value = decode_fields(body, read);
  if (value) return std::move(*value);
  throw bad_reply_error(endpoint, say("The server's answer is not chartd's. {}",
                                      "服务器的应答不是 chartd 的。{}", value.error()));
}

ChartEntry entry_in(const Fields& chart, std::string json) {
  return {.id = chart.text("id"),
          .name = chart.text("name"),
          .level = chart.text("level"),
          .charter = chart.text("charter"),
          .series = chart.text("series"),
          .revision = chart.integer("revision"),
          .size = chart.integer("size"),
          .uploaded_at = chart.text("uploaded_at"),
          .offset_seconds = chart.object("chart").number("offset_seconds"),
          .json = std::move(json)};
}

}  // namespace

UploadResult Client::upload(const std::filesystem::path& package, const Query& options,
                            const Progress& progress) const {
  const os::File file = os::File::open(package);
  const HttpReply reply =
      call(endpoint_, "/test.pez", options, {.method = "PUT", .file = &file, .progress = progress});
  if (!is_success(reply.status) && reply.status != kHttpUnprocessable) {
    throw error_in(endpoint_, reply.status, reply.body);
  }
  return decode_reply(endpoint_, reply.body, [&](const Fields& report) {
    return UploadResult{.ok = report.boolean("ok"),
                        .is_new = reply.status == kHttpCreated,
                        .id = report.optional("id", &Fields::text).value_or(""),
                        .report = reply.body};
  });
}

std::string Client::download(const std::string& id, const std::filesystem::path& to,
                             const Progress& progress) const {
  os::TempPath temp(os::folder_of(to));
  std::optional<os::File> file = os::File::create(temp.path());
  Sha256 hash;
  const auto keep = [&](std::string_view bytes) {
    file->append(bytes);
    hash.update(bytes);
  };
  const HttpReply reply =
      call(endpoint_, chart_path(id) + "/package.pez", {}, {.sink = keep, .progress = progress});
  if (reply.status != kHttpOk) throw error_in(endpoint_, reply.status, reply.body);
  if (reply.header("etag").find(hash.hex()) == std::string::npos) {
    throw bad_reply_error(
        endpoint_,
        {"The download does not match its hash. Run chartd --verify-store on the server.",
         "下载的内容与其哈希值不符。请在服务器上运行 chartd --verify-store。"});
  }
  file.reset();
  temp.keep_durably_as(to);
  return hash.hex();
}

ChartList Client::charts() const {
  ChartList list;
  std::optional<std::string> after;
  do {
    const Query query = after ? Query{{"after", *after}} : Query{};
    after =
        decode_reply(endpoint_, request("GET", "/api/v1/charts", query), [&](const Fields& page) {
          for (const Json& chart : page.list("charts")) {
            list.charts.push_back(entry_in(Fields(chart), dump(chart)));
          }
          list.current = page.optional("current", &Fields::text).value_or("");
          return page.optional("next", &Fields::text);
        });
  } while (after);
  return list;
}

ChartEntry Client::chart(const std::string& id) const {
  const std::string json = request("GET", chart_path(id));
  return decode_reply(endpoint_, json, [&](const Fields& chart) { return entry_in(chart, json); });
}

FloorTable Client::floor_table(const std::string& id, SpeedModelChoice model) const {
  auto table = parse_floor_table(
      request("GET", chart_path(id) + "/floor", {{"speed_model", std::string(to_string(model))}}));
  if (!table) {
    throw bad_reply_error(endpoint_, {"The server's answer is not a floor table of format 1.",
                                      "服务器的应答不是格式 1 的累计位移表。"});
  }
  return std::move(*table);
}

void Client::make_current(const std::string& id) const {
  request("PUT", chart_path("current"), {}, dump({{"id", id}}));
}

void Client::remove(const std::string& id) const { request("DELETE", chart_path(id)); }

Timeline Client::control(const std::string& room, const RoomControl& control) const {
  const std::string path = "/api/v1/rooms/" + percent_encoded(room) + "/control";
  return decode_reply(endpoint_, request("POST", path, {}, encode(ClientMessage(control))),
                      read_timeline);
}

std::string Client::request(const std::string& method, const std::string& path, const Query& query,
                            const std::string& json_body) const {
  HttpCall request{.method = method, .body = json_body};
  if (!json_body.empty()) request.headers.emplace_back("Content-Type", "application/json");
  HttpReply reply = call(endpoint_, path, query, std::move(request));
  if (!is_success(reply.status)) throw error_in(endpoint_, reply.status, reply.body);
  return std::move(reply.body);
}

}  // namespace chartd::client
