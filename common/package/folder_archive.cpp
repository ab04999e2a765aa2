#include <system_error>

#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/findings/refusal.hpp"
#include "common/os/path.hpp"
#include "common/package/archive.hpp"

namespace chartd {
namespace {

namespace fs = std::filesystem;

class FolderArchive : public Archive {
 public:
  FolderArchive(fs::path root, const Limits& limits) : root_(std::move(root)) {
    for (fs::recursive_directory_iterator item(root_), end; item != end; ++item) {
      if (item->path().filename() == ".git") {
        item.disable_recursion_pending();
        continue;
      }
      if (std::ssize(entries_) == limits.max_zip_entries) {
        throw past_limit({"The folder has too many files", "文件夹内的文件过多"}, "max_zip_entries",
                         limits.max_zip_entries);
      }
      Entry& entry = entries_.emplace_back();
      entry.raw_name = os::to_generic_utf8(item->path().lexically_relative(root_));
      if (item->is_symlink()) {
        entry.type = Entry::Type::link;
      } else if (item->is_directory()) {
        entry.type = Entry::Type::folder;
      } else if (item->is_regular_file()) {
        entry.declared_size = item->file_size();
      } else {
        entry.type = Entry::Type::device;
      }
    }
  }

  ByteSource open(std::size_t entry, const std::string& name) const override {
    try {
      return file_source(root_ / os::path_from_utf8(entries_[entry].raw_name));
    } catch (const std::system_error& error) {
      throw Refusal(Rule::package_unreadable,
                    {.message = say("{} cannot be opened: {}.", "无法打开 {}：{}。", quote(name),
                                    describe(error.code())),
                     .place = {.file = name},
                     .fix = {"Check the file's permissions.", "请检查该文件的权限。"}});
    }
  }

 private:
  fs::path root_;
};

}  // namespace

std::unique_ptr<Archive> open_folder(const fs::path& path, const Limits& limits) {
  return std::make_unique<FolderArchive>(path, limits);
}

}  // namespace chartd
