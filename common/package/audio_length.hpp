#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "common/package/media.hpp"

namespace chartd {

/// MP3 or AAC if the bytes hold a run of their frames, which have no signature; else unknown.
MediaKind frame_stream_kind(std::string_view head);

/// The offset of the first packet in an Ogg page.
std::size_t first_ogg_packet(std::string_view page);

/// The length from frame, page and chunk headers. For MP3, AAC, Ogg and WAV it is that of the audio
/// that is really there, also in a file cut short. Empty for other kinds, or a broken header.
std::optional<double> audio_seconds(MediaKind kind, ByteStream& stream);

}  // namespace chartd
