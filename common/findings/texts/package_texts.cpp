#include <array>

#include "common/findings/texts/rule_texts.hpp"

namespace chartd {

std::span<const RuleInfo> package_rule_texts() {
  static constexpr auto kRules = std::to_array<RuleInfo>({
      {.rule = Rule::package_unreadable,
       .id = "package-unreadable",
       .severity = Severity::error,
       .title = {"The package cannot be read", "无法读取谱面包"},
       .about = {"The file is not a zip, or it is cut short, encrypted or damaged.",
                 "文件不是 zip，或者不完整、已加密、已损坏。"},
       .fix = {"Export the chart from RPE again, or pack its folder as a zip with no password.",
               "请从 RPE 重新导出，或将谱面文件夹打包为不带密码的 zip。"}},
      {.rule = Rule::package_unsafe_path,
       .id = "package-unsafe-path",
       .severity = Severity::error,
       .title = {"An entry's path is unsafe", "包内路径不安全"},
       .about = {"An entry has an absolute path, leaves the package's root or is a symbolic link, "
                 "or two "
                 "entries have one name.",
                 "条目使用绝对路径、越出包的根目录、是符号链接，或两个条目同名。"},
       .fix = {"Pack plain files, each once, from inside the chart's folder.",
               "请在谱面文件夹内打包普通文件，且每个文件只打包一次。"}},
      {.rule = Rule::limit_exceeded,
       .id = "limit-exceeded",
       .severity = Severity::error,
       .title = {"Past a limit", "超出限制"},
       .about = {"The package or its chart is larger than a limit allows, or took too long to "
                 "check. The "
                 "message names the setting.",
                 "谱面包或谱面超出了限制，或检查超时。消息中会给出对应的设置项。"},
       .fix = {"Make it smaller, or raise that setting.", "请缩小文件，或调高该设置项。"}},
      {.rule = Rule::chart_missing,
       .id = "chart-missing",
       .severity = Severity::error,
       .title = {"No chart", "找不到谱面"},
       .about =
           {"The package has no chart, or has several and no info file says which one to play.",
            "包内没有谱面，或有多个谱面而信息文件未指明使用哪一个。"},
       .fix = {"Put one chart in the package, and name it in info.txt (Chart: NAME).",
               "请在包内放入一个谱面，并在 info.txt 中写明（Chart: 文件名）。"}},
      {.rule = Rule::music_missing,
       .id = "music-missing",
       .severity = Severity::error,
       .title = {"No music", "找不到音乐"},
       .about = {"The package has no music, or several sounds and nothing says which is the music. "
                 "A bare "
                 "chart file is checked without its assets.",
                 "包内没有音乐，或有多个音频而未指明哪个是音乐。单独的谱面文件不检查资源。"},
       .fix = {"Put the music in the package, and name it in info.txt (Song: NAME).",
               "请将音乐放入包内，并在 info.txt 中写明（Song: 文件名）。"}},
      {.rule = Rule::package_nested,
       .id = "package-nested",
       .severity = Severity::warning,
       .title = {"Everything is inside a folder", "所有文件都在一个文件夹内"},
       .about =
           {"All files sit in a top folder. Phira finds them only if there is one such folder, the "
            "zip "
            "has an entry for it, and nothing else is beside it.",
            "所有文件都位于顶层文件夹中。只有当该文件夹只有一层、在 zip 中有对应条目且旁边没有其他"
            "文件夹时，Phira 才能找到它们。"},
       .fix = {"Zip the files, not their folder, or run chartctl fix.",
               "请直接压缩文件而不是文件夹，或运行 chartctl fix。"}},
      {.rule = Rule::package_compression,
       .id = "package-compression",
       .severity = Severity::warning,
       .title = {"Unusual compression", "不常见的压缩方式"},
       .about = {"An entry is neither stored nor deflated. Phira cannot unpack it.",
                 "条目既不是“仅存储”也不是 Deflate 压缩，Phira 无法解压。"},
       .fix = {"Pack it with Deflate, or run chartctl fix.",
               "请使用 Deflate 压缩，或运行 chartctl fix。"}},
      {.rule = Rule::package_name_encoding,
       .id = "package-name-encoding",
       .severity = Severity::warning,
       .title = {"File names are not UTF-8", "文件名不是 UTF-8"},
       .about = {"Entry names are in GBK, as Windows' own zip writes them, or are not marked "
                 "as UTF-8. Other programs show them garbled. Phira does not find a texture, "
                 "hit sound, shader or video with such a name.",
                 "条目名使用 GBK 编码（Windows 自带压缩即是如此），或未标记为 UTF-8。"
                 "其他程序会显示乱码；Phira 找不到使用这种名称的贴图、打击音效、着色器或视频。"},
       .fix = {"Use ASCII names or a zip program that writes UTF-8, or run chartctl fix.",
               "请改用英文文件名或支持 UTF-8 的压缩软件，或运行 chartctl fix。"}},
      {.rule = Rule::package_reserved_name,
       .id = "package-reserved-name",
       .severity = Severity::warning,
       .title = {"A reserved file name", "使用了保留文件名"},
       .about = {"Phira takes a zip with export.json in its root for a batch of exported charts.",
                 "根目录含有 export.json 时，Phira 会把它当作批量导出包。"},
       .fix = {"Remove or rename export.json, or run chartctl fix.",
               "请删除或重命名 export.json，或运行 chartctl fix。"}},
      {.rule = Rule::package_large,
       .id = "package-large",
       .severity = Severity::warning,
       .title = {"A large package", "谱面包过大"},
       .about =
           {"The package is over large_package_bytes (100 MiB), the most that Phira's import link "
            "fetches.",
            "谱面包超过 large_package_bytes（100 MiB），即 Phira 导入链接的下载上限。"},
       .fix = {"Use Ogg in place of WAV, shrink videos, and remove unused files.",
               "请用 Ogg 代替 WAV、压缩视频并删除无用文件。"}},
      {.rule = Rule::info_syntax,
       .id = "info-syntax",
       .severity = Severity::warning,
       .title = {"A malformed info file", "信息文件格式有误"},
       .about = {"An info file has a malformed line, a key twice, or a value of the wrong "
                 "type. That breaks Phira only in the file that Phira reads, and only where "
                 "Phira is strict. Unknown keys are fine.",
                 "信息文件中有格式错误的行、重复的键或类型不对的值。"
                 "只有当问题出在 Phira 所读的那个文件中，且 Phira 对此有严格要求时，"
                 "导入才会失败。未知的键不受影响。"},
       .fix = {"Correct that line, or run chartctl fix.", "请修正该行，或运行 chartctl fix。"}},
      {.rule = Rule::info_missing,
       .id = "info-missing",
       .severity = Severity::hint,
       .title = {"No info file", "没有信息文件"},
       .about = {"The package has no info.yml, info.txt or info.csv, so each player guesses which "
                 "file is "
                 "which.",
                 "包内没有 info.yml、info.txt 或 info.csv，各播放器只能自行猜测文件用途。"},
       .fix = {"Export the chart from RPE, or run chartctl fix.",
               "请从 RPE 导出，或运行 chartctl fix。"}},
      {.rule = Rule::info_mismatch,
       .id = "info-mismatch",
       .severity = Severity::hint,
       .title = {"The info file and META disagree", "信息文件与 META 不一致"},
       .about =
           {"The info file gives another name, level, charter or composer than the chart's META. "
            "Phira "
            "shows META's.",
            "信息文件中的名称、等级、谱师或曲师与谱面 META 不同。Phira 显示的是 META 中的值。"},
       .fix = {"Make the two agree.", "请将两处改为一致。"}},
      {.rule = Rule::text_encoding,
       .id = "text-encoding",
       .severity = Severity::hint,
       .title = {"A text file is not UTF-8", "文本文件不是 UTF-8"},
       .about =
           {"An info file, the chart, extra.json or line.csv is not valid UTF-8 and has no byte "
            "order "
            "mark for another encoding, so it is read as GBK, the code page of Chinese Windows. "
            "That "
            "garbles Shift-JIS, Big5, and UTF-8 with one stray byte.",
            "信息文件、谱面、extra.json 或 line.csv 不是合法的 UTF-8，也没有表明其他编码的 BOM，"
            "因此按 GBK（中文 Windows 的代码页）读取。Shift-JIS、Big5 以及夹杂了个别错误字节的 "
            "UTF-8 都会因此变成乱码。"},
       .fix = {"Save the file as UTF-8, and check that its text reads right.",
               "请将文件另存为 UTF-8，并检查文字是否正确。"}},
      {.rule = Rule::asset_name_mismatch,
       .id = "asset-name-mismatch",
       .severity = Severity::warning,
       .title = {"A file is named inexactly", "文件名不完全匹配"},
       .about =
           {"The named chart, music or picture was found only by another spelling, such as another "
            "letter case, or by its type.",
            "指定的谱面、音乐或曲绘只能通过其他写法（如大小写不同）或按文件类型找到。"},
       .fix = {"Write the file's exact name, or run chartctl fix.",
               "请填写准确的文件名，或运行 chartctl fix。"}},
      {.rule = Rule::asset_missing,
       .id = "asset-missing",
       .severity = Severity::warning,
       .title = {"A file is missing", "缺少文件"},
       .about = {"A picture, line texture, hit sound, shader or video is absent or empty. Or "
                 "one of the last four is not named exactly: the name is empty, padded with "
                 "NULs, or spelled in another way. line.png, tap.mp3, drag.mp3 and flick.mp3 "
                 "are built in.",
                 "曲绘、判定线贴图、打击音效、着色器或视频缺失或为空；或后四者的文件名不准确："
                 "为空、带有 NUL 填充或写法不一致。line.png、tap.mp3、"
                 "drag.mp3 和 flick.mp3 为内置资源。"},
       .fix = {"Add the file to the package under exactly that name.",
               "请以完全相同的文件名将该文件加入包内。"}},
      {.rule = Rule::asset_format,
       .id = "asset-format",
       .severity = Severity::warning,
       .title = {"A file's format is unsupported", "文件格式不受支持"},
       .about = {"Judged by content, not by extension: audio other than Ogg Vorbis, MP3, AAC, "
                 "WAV or FLAC; a picture other than PNG, JPEG, GIF, BMP or WebP; gifEvents on "
                 "a texture that is no GIF, or on a GIF with no delays; or an extra.json that "
                 "is not JSON in plain UTF-8.",
                 "按内容而非扩展名判断：音频不是 Ogg Vorbis、MP3、AAC、WAV 或 FLAC；"
                 "图片不是 PNG、JPEG、GIF、BMP 或 WebP；"
                 "gifEvents 用在非 GIF 贴图或没有延时的 GIF 上；"
                 "或 extra.json 不是纯 UTF-8 的 JSON。"},
       .fix =
           {"Convert the file: Ogg Vorbis for sound, PNG or JPEG for pictures. Renaming it is not "
            "enough.",
            "请转换文件格式：音频用 Ogg Vorbis，图片用 PNG 或 JPEG。仅修改扩展名无效。"}},
      {.rule = Rule::asset_unused,
       .id = "asset-unused",
       .severity = Severity::hint,
       .title = {"An unused file", "未使用的文件"},
       .about = {"No info file, chart, extra.json or line.csv names this file.",
                 "信息文件、谱面、extra.json 和 line.csv 都没有引用该文件。"},
       .fix = {"Remove it to make the download smaller.", "删除它可以减小下载体积。"}},
      {.rule = Rule::picture_size,
       .id = "picture-size",
       .severity = Severity::hint,
       .title = {"A picture's size is unusual", "图片尺寸不合适"},
       .about = {"A picture has a side over large_picture_px (4096), which some phones cannot "
                 "load, or the "
                 "cover is under small_cover_width_px × small_cover_height_px (960 × 540).",
                 "图片边长超过 large_picture_px（4096），部分手机无法加载；或曲绘小于 "
                 "small_cover_width_px "
                 "× small_cover_height_px（960 × 540）。"},
       .fix = {"Resize it; 1920 × 1080 suits a cover.", "请调整尺寸；曲绘建议使用 1920 × 1080。"}},
      {.rule = Rule::music_mp3,
       .id = "music-mp3",
       .severity = Severity::hint,
       .title = {"The music is an MP3", "音乐是 MP3"},
       .about = {"Decoders disagree by tens of milliseconds on where an MP3 starts, so the offset "
                 "differs "
                 "between players.",
                 "不同解码器对 MP3 起点的判断相差几十毫秒，因此各播放器的延迟会不同。"},
       .fix = {"Convert the music to Ogg Vorbis, then check the offset.",
               "请将音乐转换为 Ogg Vorbis，然后重新校准延迟。"}},
  });
  return kRules;
}

}  // namespace chartd
