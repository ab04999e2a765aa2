#pragma once

#include <string>

#include "common/os/adapters.hpp"

namespace chartd::os {

/// What Windows says about an adapter.
struct AdapterFacts {
  unsigned type = 0;  ///< IANA's interface type, such as IF_TYPE_IEEE80211
  bool is_hardware = false;
  bool has_gateway = false;
  std::string description;  ///< the driver's name for it, which is English in every language
};

AdapterKind kind_of(const AdapterFacts& adapter);

}  // namespace chartd::os
