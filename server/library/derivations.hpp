#pragma once

#include <string>
#include <vector>

#include "server/library/derivation.hpp"
#include "server/library/library.hpp"

// The files that the library makes from its packages. Each function only describes its file;
// DerivationJobs makes it. The library must outlive the result.

namespace chartd {
enum class LinePairing;
}

namespace chartd::server::derive {

/// The plain report, as JSON.
Derivation report(Library& library, const std::string& id, Language language);
/// As JSON.
Derivation floor_table(Library& library, const std::string& id, SpeedModelChoice model);
/// What has changed from one revision to another, as JSON.
Derivation diff(Library& library, const std::string& from, const std::string& to,
                LinePairing pairing, Language language);
/// The package mended for Phira.
Derivation phira_package(Library& library, const StoredChart& chart);
Derivation player_table(Library& library, const std::string& id, SpeedModelChoice model);

/// For a row of the library or a backdrop, and for a cover that is shown by itself.
enum class CoverSize { row, plate };

/// These are kept under the file's own hash, so that the revisions of a chart share them.
Derivation unpacked_file(Library& library, const StoredFile& file);
Derivation decoded_sound(Library& library, const StoredFile& file);
/// As JSON.
Derivation sound_excerpts(Library& library, const StoredFile& file);
/// A thumbnail. It is the picture itself if that has fewer bytes, or cannot be decoded here.
Derivation cover(Library& library, const StoredFile& file, CoverSize size);

/// Another derived file, gzipped.
Derivation gzipped(Library& library, Derivation plain);

/// For the name of a file that differs by language.
std::string_view tag_of(Language language);

/// Caches a file whose makings are at hand, unless it is cached.
void keep_bytes(DerivedFiles& cache, DerivedKey key, const std::function<std::string()>& make);

/// Caches the plain reports and the floor table from an inspection under the default speed model,
/// which saves reading the package again.
void cache_results(Library& library, const Inspection& inspection);

/// What every browser asks for as soon as it hears of a chart.
std::vector<Derivation> first_needs_of_player(Library& library, const StoredChart& chart);

}  // namespace chartd::server::derive
