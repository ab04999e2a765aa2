#include <algorithm>
#include <utility>

#include "common/derive/pack/folder_feed.hpp"
#include "common/os/path.hpp"
#include "server/sources/rpe_folders.hpp"
#include "server/sources/source.hpp"
#include "server/sources/source_input.hpp"

namespace chartd::server {
namespace {

std::string to_state(const FeedMemory& memory) {
  return dump({{"folder", memory.folder},
               {"content", memory.content},
               {"newest_writes", memory.newest_writes}});
}

FeedMemory memory_in(const std::string& state) try {
  const Json json = Json::parse(state);
  return {.folder = json.at("folder"),
          .content = json.at("content"),
          .newest_writes = json.at("newest_writes")};
} catch (const Json::exception&) {
  return {};
}

/// The id of a watched revision that has exactly these files, however it was zipped. Or empty.
std::string revision_with_files(Database& db, const Inspection& folder) {
  const auto is_same = [](const StoredFile& stored, const PackageFile& file) {
    return stored.name == file.name && stored.sha256 == file.sha256;
  };
  const auto chart = std::ranges::find(folder.files, folder.info.chart, &PackageFile::name);
  for (const StoredFile& copy : catalogue::files_with_hash(db, chart->sha256)) {
    const std::optional<StoredChart> stored = catalogue::find(db, copy.chart);
    if (stored && stored->source == kWatched &&
        std::ranges::equal(catalogue::files_of(db, copy.chart), folder.files, is_same)) {
      return copy.chart;
    }
  }
  return {};
}

/// Takes a folder's saves to the library.
class SaveReceiver {
 public:
  SaveReceiver(const SourceContext& context, std::string last_chart)
      : context_(context),
        last_chart_(std::move(last_chart)),
        splicer_(context.library.packages().parts(), context.library.folder().incoming()) {}

  bool receive(PackedInspection& save, const FeedMemory& memory) {
    if (last_chart_.empty() && was_delivered_unremembered(save.inspection, memory)) {
      show_nothing_new();
      return true;
    }
    const auto published = context_.show_verdict(
        context_.publisher.publish(std::move(save), splicer_, context_.arrival(to_state(memory))));
    last_chart_ = published.value_or(last_chart_);
    return published.has_value();
  }

  /// The folder can mend its stored revision, should that have lost a file.
  void receive_unchanged(const PackedInspection& save) {
    Library& library = context_.library;
    const auto stored = library.find(last_chart_);
    if (stored && !library.open(**stored)) library.mend(splicer_.splice(save));
    show_nothing_new();
  }

 private:
  /// A data folder of format 1 remembers no deliveries.
  bool was_delivered_unremembered(const Inspection& folder, const FeedMemory& memory) {
    const std::string id = context_.library.store().read(
        [&](Database& db) { return revision_with_files(db, folder); });
    if (!context_.take_for_delivered(id, to_state(memory))) return false;
    last_chart_ = id;
    return true;
  }

  void show_nothing_new() const {
    context_.set_status(
        {.state = SourceStatus::State::ok, .message = nothing_new_saved(), .chart = last_chart_});
  }

  const SourceContext& context_;
  std::string last_chart_;
  ZipSplicer splicer_;
};

}  // namespace

void watch_folder(const SourceContext& context) {
  const auto show = [&](SourceStatus::State state) {
    return [&context, state](const Text& why) {
      context.set_status({.state = state, .message = why});
    };
  };
  if (const auto hint = wsl_path_hint(context.source.place, os::this_system())) {
    return show(SourceStatus::State::error)(*hint);
  }
  const Delivery last = context.last_delivery().value_or(Delivery());
  SaveReceiver receiver(context, last.chart);
  run_folder_feed({
      .request = {.path = folder_to_watch(os::path_from_utf8(context.source.place)),
                  .settings = context.settings.check,
                  .stop = context.stop},
      .timeout_seconds = context.settings.validation_timeout_seconds,
      .memory = memory_in(last.state),
      .on_save = std::bind_front(&SaveReceiver::receive, &receiver),
      .on_unchanged = std::bind_front(&SaveReceiver::receive_unchanged, &receiver),
      .on_waiting = show(SourceStatus::State::waiting),
      .on_broken = [&](const Report& report) { context.show_refusal(report); },
      .on_trouble = show(SourceStatus::State::error),
  });
}

}  // namespace chartd::server
