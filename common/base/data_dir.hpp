#pragma once

#include <filesystem>
#include <string>

// What chartctl, too, reads from chartd's data folder.

namespace chartd {

inline constexpr const char* kTokenFileName = "token";
inline constexpr const char* kAddressFileName = "address";

std::filesystem::path default_data_dir();

/// The host's token, or empty if there is none yet.
std::string read_token(const std::filesystem::path& data_dir);

/// Where this machine reaches the chartd that uses the folder, such as "http://127.0.0.1:8081/".
/// Empty once it has stopped; after a crash, the address is a stale one.
std::string read_address(const std::filesystem::path& data_dir);

}  // namespace chartd
