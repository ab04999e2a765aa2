#include "tests/common/check/rule_cases.hpp"

namespace chartd::test {
namespace {

void replace_in(std::string& text, const std::string& old, const std::string& fresh) {
  text.replace(text.find(old), old.size(), fresh);
}

void add_entry(Sample& sample, const RawEntry& entry) {
  sample.edit_entries = [entry](auto& entries) { entries.push_back(entry); };
}

void nest(Sample& sample, const std::string& folder, const std::vector<std::string>& listed) {
  sample.edit_entries = [=](auto& entries) {
    for (RawEntry& entry : entries) entry.name = folder + entry.name;
    for (const std::string& name : listed) entries.push_back({name});
  };
}

std::string extra_with_shader(const std::string& shader) {
  const Json effect{{"start", beat(0)}, {"end", beat(1)}, {"shader", shader}};
  return Json{{"bpm", 120}, {"effects", Json::array({effect})}}.dump();
}

std::string ogg_start(const std::string& packet) {
  return ogg_page(0, packet) + ogg_page(480000, "x");
}

}  // namespace

// clang-format off
std::vector<RuleCase> package_cases() {
  const std::string vorbis = ogg_start("\1vorbis" + std::string(5, '\0') + little_endian_bytes(48000, 4));
  return {
  {"package-unreadable", "cut short", [](Sample& s, bool on) {
     s.edit_zip = [on](std::string& zip) { zip.resize(zip.size() - (on ? 30 : 0)); };
   }, "cut short"},
  {"package-unreadable", "rar", [](Sample& s, bool on) {
     if (on) s.edit_zip = [](std::string& zip) { zip = "Rar!\x1A\x07\x01"; };
   }, "RAR"},
  {"package-unreadable", "web page", [](Sample& s, bool on) {
     if (on) s.edit_zip = [](std::string& zip) { zip = "\n<!DOCTYPE html><title>404</title>"; };
   }, "HTML"},
  {"package-unreadable", "encrypted", [](Sample& s, bool on) {
     s.edit_entries = [on](auto& entries) { entries[0].flags = on ? 1 : 0x800; };
   }, "password"},
  {"package-unreadable", "checksum", [](Sample& s, bool on) {
     s.edit_zip = [on](std::string& zip) { zip[zip.find("\x80\x80\x80")] = on ? '\x81' : '\x80'; };
   }, "CRC"},
  {"package-unreadable", "wrong size", [](Sample& s, bool on) {
     add_entry(s, {"line.csv", "abcdef", 0, 8, 0, on ? 2 : 6});
   }, "declares 2 bytes, but has 6"},
  {"package-unsafe-path", "dots", [](Sample& s, bool on) {
     add_entry(s, {on ? "a\\..\\..\\x" : "a..b/"});
   }, "leaves the package's root"},
  {"package-unsafe-path", "absolute", [](Sample& s, bool on) { add_entry(s, {on ? "/x/" : "x/"}); },
   "absolute"},
  {"package-unsafe-path", "drive", [](Sample& s, bool on) { add_entry(s, {on ? "C:\\x/" : "C/x/"}); },
   "absolute"},
  {"package-unsafe-path", "link", [](Sample& s, bool on) {
     add_entry(s, {"line.csv", "x", 0, 0, on ? 0120777U : 0100777U});
   }, "symbolic link"},
  {"package-unsafe-path", "twins", [](Sample& s, bool on) {
     add_entry(s, {on ? "./cover.png" : "line.csv", "x"});
   }, "Two entries"},
  {"limit-exceeded", "music", [](Sample& s, bool on) {
     s.settings.limits.max_music_seconds = on ? 9 : 10;
   }, "max_music_seconds"},
  {"chart-missing", "none", [](Sample& s, bool on) {
     if (on) s.edit_entries = [](auto& entries) { entries.erase(entries.begin()); };
   }, "has no chart"},
  {"chart-missing", "several", [](Sample& s, bool on) {
     replace_in(s.files["info.txt"], "Chart: chart.json\n", on ? "" : "Chart: hard.json\n");
     s.files["hard.json"] = s.files["chart.json"];
     if (!on) s.files["extra.json"] = extra_with_shader("/chart.json");
   }, R"("chart.json", "hard.json")"},
  {"music-missing", "absent", [](Sample& s, bool on) { if (on) s.files.erase("song.wav"); },
   "no such file"},
  {"music-missing", "empty", [](Sample& s, bool on) {
     s.files["song.wav"] = on ? "" : wav_bytes(2);
     s.settings.rule_severity = {"asset-unused=off"};
   }, "is empty"},
  {"package-nested", "listed", [](Sample& s, bool on) { if (on) nest(s, "a/", {"a/"}); }, "\"a/\""},
  {"package-nested!", "unlisted", [](Sample& s, bool on) { nest(s, on ? "a/" : "./", {}); }, "Phira"},
  {"package-nested!", "two deep", [](Sample& s, bool on) { if (on) nest(s, "a/b/", {"a/", "a/b/"}); },
   "\"a/b/\""},
  {"package-compression!", "bzip2", [](Sample& s, bool on) {
     const std::string nothing = "BZh9\x17\x72\x45\x38\x50\x90" + std::string(4, '\0');
     add_entry(s, {"line.csv", on ? nothing : "", 0, std::uint16_t(on ? 12 : 8), 0, 0});
     if (!on) return;
     // The checksum is that of the empty file, not of its packed form.
     s.edit_zip = [](std::string& zip) {
       for (const char* mark : {"PK\3\4", "PK\1\2"}) {
         zip.replace(zip.rfind(mark) + (mark[2] == 3 ? 14 : 16), 4, 4, '\0');
       }
     };
   }, "BZip2"},
  {"package-name-encoding", "gbk", [](Sample& s, bool on) {
     replace_in(s.files["info.txt"], "song.wav", "群青.wav");
     s.files[encoded("群青.wav", on ? "GBK" : "UTF-8")] = s.files.extract("song.wav").mapped();
   }, "群青.wav"},
  {"package-reserved-name!", "export", [](Sample& s, bool on) {
     s.files[on ? "export.json" : "a/export.json"] = "{}";
     s.settings.rule_severity = {"asset-unused=off"};
   }, "batch export"},
  {"package-large", "size", [](Sample& s, bool on) {
     s.settings.thresholds.large_package_bytes = std::ssize(s.zip()) - (on ? 1 : 0);
   }, "0.1 MiB"},
  {"info-syntax!", "no hash line", [](Sample& s, bool on) {
     replace_in(s.files["info.txt"], "#\n", on ? "" : "#\r\nEditTime: 3\n");
   }, "first line"},
  {"info-syntax!", "no space", [](Sample& s, bool on) {
     replace_in(s.files["info.txt"], "Song: ", on ? "Song:" : "Song:  ");
   }, "lacks its space"},
  {"info-syntax!", "yaml", [](Sample& s, bool on) {
     s.files["info.yml"] = on ? "tags: [a\n" : "tags: [a]\n";
   }, "not valid YAML"},
  {"info-syntax", "in a file that Phira does not read", [](Sample& s, bool on) {
     s.files["info.yml"] = "chart: chart.json\n";
     s.files["info.txt"] += on ? "remark\n" : "Remark: x\n";
   }, "Key: Value"},
  {"info-missing", "none", [](Sample& s, bool on) {
     s.files.erase("info.txt");
     s.chart["META"]["composer"] = "Sample";
     if (!on) s.files["info.csv"] = "Chart,Music\nchart.json,song.wav\n";
   }, "no info.yml"},
  {"info-mismatch", "level", [](Sample& s, bool on) { s.chart["META"]["level"] = on ? "AT" : ""; },
   "\"AT\" in META"},
  {"text-encoding", "gbk", [](Sample& s, bool on) {
     s.files["info.txt"] = on ? encoded(s.files["info.txt"], "GBK") : "\uFEFF" + s.files["info.txt"];
   }, "read as GBK"},
  {"asset-name-mismatch", "case", [](Sample& s, bool on) {
     replace_in(s.files["info.txt"], "song.wav", on ? "Song.WAV" : "song.wav ");
   }, "\"Song.WAV\""},
  {"asset-name-mismatch", "by type", [](Sample& s, bool on) {
     replace_in(s.files["info.txt"], "Picture: cover.png\n", on ? "Picture: old.jpg\n" : "");
   }, "the file is \"cover.png\""},
  {"asset-missing!", "picture", [](Sample& s, bool on) { if (on) s.files.erase("cover.png"); },
   "\"cover.png\" is not in the package"},
  {"asset-missing!", "texture", [](Sample& s, bool on) {
     set_texture(s.line(), on ? "gone.png" : "line.png");
   }, "texture"},
  {"asset-missing!", "texture in another case", [](Sample& s, bool on) {
     s.files["tex/a.png"] = png_header(8, 8);
     set_texture(s.line(), on ? "Tex\\A.png" : "tex/a.png");
   }, "the file is \"tex/a.png\""},
  {"asset-missing!", "hit sound", [](Sample& s, bool on) {
     s.tap()["hitsound"] = on ? "clap.mp3" : "flick.mp3";
   }, "hit sound"},
  {"asset-missing!", "shader", [](Sample& s, bool on) {
     s.files["extra.json"] = extra_with_shader(on ? "/fisheye" : "fisheye");
   }, "shader"},
  {"asset-missing!", "empty video", [](Sample& s, bool on) {
     s.files["extra.json"] = R"({"bpm": 120, "videos": [{"path": "v.mp4"}]})";
     s.files["v.mp4"] = on ? "" : "x";
   }, "is empty"},
  {"asset-format!", "opus", [vorbis](Sample& s, bool on) {
     s.files["song.wav"] = on ? ogg_start("OpusHead" + std::string(11, '\0')) : vorbis;
   }, "Opus"},
  {"asset-format!", "tiff", [](Sample& s, bool on) {
     s.files["cover.png"] = on ? std::string("II*\0", 4) : "GIF89a" + little_endian_bytes(0x04000400, 4);
   }, "TIFF"},
  {"asset-format!", "gif events", [](Sample& s, bool on) {
     s.files["a.gif"] = on ? png_header(8, 8) : gif_bytes({10});
     set_texture(s.line(), "a.gif");
     s.line()["extended"]["gifEvents"] = {event(0, 1, 0, 1)};
   }, "gifEvents"},
  {"asset-format!", "extra", [](Sample& s, bool on) {
     s.files["extra.json"] = on ? R"({"bpm": 120, "effects": [],})" : R"({"bpm": 120, "effects": []})";
   }, "no comma"},
  {"asset-unused", "stray", [](Sample& s, bool on) { s.files[on ? "notes.txt" : ".DS_Store"] = "x"; },
   "1 bytes"},
  {"picture-size", "large", [](Sample& s, bool on) {
     s.files["cover.png"] = png_header(on ? 4097 : 4096, 2000);
   }, "4097 × 2000"},
  {"picture-size", "small", [](Sample& s, bool on) {
     s.files["cover.png"] = png_header(960, on ? 539 : 540);
   }, "960 × 539"},
  {"music-mp3", "by content", [](Sample& s, bool on) {
     replace_in(s.files["info.txt"], "song.wav", "song.mp3");
     s.files.erase("song.wav");
     s.files["song.mp3"] = on ? mp3_bytes(100) : wav_bytes(3);
   }, "milliseconds"},
  };
}
// clang-format on

}  // namespace chartd::test
