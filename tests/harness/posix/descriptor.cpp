#include "tests/harness/descriptor.hpp"

#include <unistd.h>

namespace chartd::test {

Descriptor::~Descriptor() {
  if (number_ != kClosed) ::close(number_);
}

}  // namespace chartd::test
