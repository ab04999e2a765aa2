#include "tests/harness/raw_socket.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <system_error>

#include "common/base/byte_stream.hpp"
#include "common/base/text.hpp"

namespace chartd::test {
namespace {

sockaddr_in loopback(int port) { return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}}; }

Descriptor new_socket() { return Descriptor(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)); }

void check(int outcome, const char* call) {
  if (outcome != 0) throw std::system_error(errno, std::generic_category(), call);
}

}  // namespace

RawSocket::RawSocket(Descriptor connected) : descriptor_(std::move(connected)) {
  const int on = 1;
  const timeval timeout{60, 0};
  ::setsockopt(descriptor(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  ::setsockopt(descriptor(), SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
  ::setsockopt(descriptor(), SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
}

RawSocket::RawSocket(int port, int receive_buffer) : RawSocket(new_socket()) {
  if (receive_buffer > 0) {
    ::setsockopt(descriptor(), SOL_SOCKET, SO_RCVBUF, &receive_buffer, sizeof receive_buffer);
  }
  const sockaddr_in address = loopback(port);
  check(::connect(descriptor(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
        "connect");
}

bool RawSocket::send(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0) return false;
    bytes.remove_prefix(sent);
  }
  return true;
}

void RawSocket::finish_sending() { ::shutdown(descriptor(), SHUT_WR); }

bool RawSocket::receive() {
  std::array<char, 65536> block;
  const ssize_t count = ::recv(descriptor(), block.data(), block.size(), 0);
  if (count < 0 && errno == EAGAIN)
    throw std::runtime_error("the peer has been silent for a minute");
  if (count > 0) received_.append(block.data(), count);
  return count > 0;
}

std::string RawSocket::read(std::size_t count) {
  while (received_.size() < count && receive()) {
  }
  std::string bytes = received_.substr(0, count);
  received_.erase(0, count);
  return bytes;
}

std::string RawSocket::read_through(std::string_view ending) {
  while (received_.find(ending) == std::string::npos) {
    if (!receive()) return read(received_.size());
  }
  return read(received_.find(ending) + ending.size());
}

HttpReply RawSocket::read_head() {
  const std::string head = read_through("\r\n\r\n");
  if (!head.starts_with("HTTP/1.1 ")) return {};
  HttpReply reply{std::stoi(head.substr(9, 3))};
  for (const std::string_view line : split(head, '\n')) {
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    reply.headers.emplace_back(lower_case(line.substr(0, colon)), trim(line.substr(colon + 1)));
  }
  return reply;
}

HttpReply RawSocket::read_reply() {
  HttpReply reply = read_head();
  reply.body = read(std::stoul("0" + reply.header("content-length")));
  return reply;
}

HttpReply RawSocket::upgrade(const std::string& target, const std::string& more_headers) {
  send("GET " + target +
       " HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
       "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" +
       more_headers + "\r\n");
  return read_reply();
}

bool RawSocket::send_message(std::string_view text) {
  const int length_bytes = text.size() < 126 ? 0 : text.size() < 65536 ? 2 : 8;
  std::string frame = "\x81";
  frame += static_cast<char>(0x80 | (length_bytes == 0   ? text.size()
                                     : length_bytes == 2 ? 126
                                                         : 127));
  for (int i = length_bytes - 1; i >= 0; --i) frame += static_cast<char>(text.size() >> (8 * i));
  return send(frame.append(4, '\0').append(text));  // a mask of zeros leaves the text as it is
}

Json RawSocket::next_message(std::string_view type) {
  constexpr int kText = 1, kClose = 8;
  for (std::string head = read(2); head.size() == 2; head = read(2)) {
    std::uint64_t length = head[1] & 0x7f;
    if (length >= 126) length = big_endian(read(length == 126 ? 2 : 8), 0, length == 126 ? 2 : 8);
    const std::string payload = read(length);
    if ((head[0] & 0xf) == kClose) close_code_ = static_cast<int>(big_endian(payload, 0, 2));
    if (close_code_ != 0 || payload.size() < length) break;
    if ((head[0] & 0xf) != kText) continue;
    Json message = Json::parse(payload);
    if (message.at("type").get<std::string>() == type) return message;
  }
  return {};
}

ListeningSocket::ListeningSocket() : descriptor_(new_socket()) {
  sockaddr_in address = loopback(0);
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  check(::bind(descriptor(), generic, size), "bind");
  check(::listen(descriptor(), SOMAXCONN), "listen");
  check(::getsockname(descriptor(), generic, &size), "getsockname");
  port_ = ntohs(address.sin_port);
}

std::optional<RawSocket> ListeningSocket::accept() const {
  pollfd entry{descriptor(), POLLIN, 0};
  if (::poll(&entry, 1, 20) <= 0) return std::nullopt;
  return RawSocket(Descriptor(::accept4(descriptor(), nullptr, nullptr, SOCK_CLOEXEC)));
}

}  // namespace chartd::test
