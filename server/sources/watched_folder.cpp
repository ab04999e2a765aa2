#include "common/base/byte_stream.hpp"
#include "common/derive/pack/folder_feed.hpp"
#include "server/sources/sources.hpp"

namespace chartd::server {

void watch_folder(const SourceContext& context, const std::string& folder) {
  const auto publish = [&context](os::TempPath package) {
    const auto upload = context.publisher.new_upload();
    ByteStream(file_source(package.path())).drain([&](std::string_view bytes) {
      append_or_throw(*upload, bytes);
    });
    upload->finish();
    context.publish(*upload, "watch");
  };
  run_folder_feed({
      .request = {.path = folder, .settings = context.settings.check, .stop = context.stop},
      .temp_folder = context.library.folder().incoming(),
      .on_package = publish,
      .on_broken = [&context](const Report& broken) { context.refuse(broken); },
      .on_trouble =
          [&context](const Text& trouble) {
            context.set_status({SourceStatus::State::error, trouble.english});
          },
  });
}

}  // namespace chartd::server
