#include <system_error>

#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/findings/refusal.hpp"
#include "common/os/folder.hpp"
#include "common/os/path.hpp"
#include "common/package/archive.hpp"

namespace chartd {
namespace {

namespace fs = std::filesystem;

class FolderArchive : public Archive {
 public:
  FolderArchive(fs::path root, const Limits& limits) : root_(std::move(root)) {
    add_folder(root_, "", limits);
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
  static Entry::Type type_of(const os::FolderEntry& item) {
    if (item.is_link) return Entry::Type::link;
    if (item.type == os::FolderEntry::Type::folder) return Entry::Type::folder;
    return item.type == os::FolderEntry::Type::file ? Entry::Type::file : Entry::Type::device;
  }

  /// `prefix` is the folder's name in the package, with its slash.
  void add_folder(const fs::path& folder, const std::string& prefix, const Limits& limits) {
    for (const os::FolderEntry& item : os::list_folder(folder)) {
      if (item.path.filename() == ".git") continue;
      if (std::ssize(entries_) == limits.max_zip_entries) {
        throw past_limit({"The folder has too many files", "文件夹内的文件过多"}, "max_zip_entries",
                         limits.max_zip_entries);
      }
      const std::string name = prefix + os::to_utf8(item.path.filename());
      Entry& entry = entries_.emplace_back();
      entry.raw_name = name;
      entry.type = type_of(item);
      if (entry.type == Entry::Type::file) entry.declared_size = item.size;
      if (entry.type == Entry::Type::folder) add_folder(item.path, name + '/', limits);
    }
  }

  fs::path root_;
};

}  // namespace

std::unique_ptr<Archive> open_folder(const fs::path& path, const Limits& limits) {
  return std::make_unique<FolderArchive>(path, limits);
}

}  // namespace chartd
