#pragma once

#include "common/os/file.hpp"

namespace chartd {

/// What a file's first and last bytes say of whether all of it has been written.
enum class FileEnding {
  complete,  ///< also any text, whose reader will find what is missing
  unknown,   ///< media whose format marks no end, or a file that is still empty
  cut_short,
};

FileEnding ending_of(const os::File& file);

}  // namespace chartd
