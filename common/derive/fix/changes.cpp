#include "common/derive/fix/changes.hpp"

#include <array>

namespace chartd {

const ChangeInfo& info_of(Change change) {
  static constexpr auto kInfos = std::to_array<ChangeInfo>({
      {.id = "repacked",
       .what = {"Repacked with no top folder, UTF-8 names and Deflate",
                "已重新打包：去掉顶层文件夹，使用 UTF-8 文件名和 Deflate"}},
      {.id = "file-dropped",
       .what = {"Left out export.json, info.csv and AutoSave files",
                "已去除 export.json、info.csv 和 AutoSave 文件"}},
      {.id = "info-written",
       .what = {"Wrote info.yml, and made the other info and META agree with it",
                "已写入 info.yml，并使其他信息和 META 与其一致"}},
      {.id = "name-corrected", .what = {"Corrected inexact file names", "已修正不准确的文件名"}},
      {.id = "text-recoded", .what = {"Saved text as plain UTF-8", "已将文本另存为纯 UTF-8"}},
      {.id = "encoding-guessed",
       .what = {"Guessed the encoding of text that is not UTF-8; check that it reads right",
                "已猜测非 UTF-8 文本的编码，请检查文字是否正确"}},
      {.id = "converted-to-rpe",
       .what = {"Converted the chart to RPE's JSON", "已将谱面转换为 RPE JSON"}},
      {.id = "fields-repaired",
       .what = {"Filled in defaults, and corrected types, beats and note types",
                "已补全默认值，并修正字段类型、拍数和音符类型"}},
      {.id = "fathers-removed",
       .what = {"Removed fathers that do not exist", "已移除不存在的父线"}},
      {.id = "tempo-ordered",
       .what = {"Sorted the BPM list and started it at beat 0",
                "已将 BPM 列表排序并从第 0 拍开始"}},
      {.id = "bpmfactor-folded",
       .what = {"Folded the bpmfactor of lines into their times",
                "已将判定线的 bpmfactor 换算进时间"}},
      {.id = "lists-tidied",
       .what = {"Sorted unsorted lists and removed empty ones", "已排序无序列表并删除空列表"}},
      {.id = "events-started",
       .what = {"Started event lists at time 0", "已让事件列表从时间 0 开始"}},
      {.id = "events-trimmed",
       .what = {"Trimmed overlapping and reversed events", "已裁剪重叠和首尾颠倒的事件"}},
      {.id = "easings-replaced",
       .what = {"Made unknown easings, speed béziers and overshooting text easings linear",
                "已将未知缓动、速度事件的贝塞尔和越界的文字缓动改为线性"}},
      {.id = "speeds-baked",
       .what = {"Baked eased speed events into linear ones", "已将带缓动的速度事件转换为线性事件"}},
      {.id = "gif-events-dropped",
       .what = {"Removed gifEvents from lines whose texture is no GIF",
                "已删除非 GIF 贴图判定线上的 gifEvents"}},
      {.id = "alpha-codes-converted",
       .what = {"Turned PEC's look-ahead alpha codes into visible times",
                "已将 PEC 的提前显示透明度代码转换为可见时间"}},
      {.id = "offset-shifted", .what = {"Shifted the chart's offset", "已调整谱面的延迟"}},
  });
  return kInfos[static_cast<std::size_t>(change)];
}

}  // namespace chartd
