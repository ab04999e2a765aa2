#pragma once

#include <windows.h>

#include <mutex>
#include <ostream>
#include <string>

namespace chartd::os {

/// While it lives, the stream's UTF-8 goes to a console as whole characters. The C library would
/// hand it over byte by byte, which garbles all but ASCII. Any thread may write to the stream.
class ConsoleStream : private std::streambuf {
 public:
  ConsoleStream(std::ostream& stream, HANDLE console)
      : stream_(stream), console_(console), replaced_(stream.rdbuf(this)) {}
  ~ConsoleStream() override { stream_.rdbuf(replaced_); }
  ConsoleStream(const ConsoleStream&) = delete;
  ConsoleStream& operator=(const ConsoleStream&) = delete;

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override;
  int_type overflow(int_type byte) override;

  std::ostream& stream_;
  HANDLE console_;
  std::mutex mutex_;
  std::string unwritten_;  ///< the start of a character whose other bytes have yet to come
  std::streambuf* replaced_;
};

}  // namespace chartd::os
