#include "common/chart/chart_reader.hpp"

#include <algorithm>
#include <functional>

#include "common/base/encoding.hpp"
#include "common/base/stop.hpp"
#include "common/base/text.hpp"
#include "common/chart/foreign_format.hpp"
#include "common/chart/official/official_reader.hpp"
#include "common/chart/pec/pec_reader.hpp"
#include "common/chart/rpe/rpe_reader.hpp"
#include "common/findings/encoding_hint.hpp"
#include "common/findings/refusal.hpp"

namespace chartd {
namespace {

bool contains(std::string_view text, std::string_view part) {
  // string_view::find would stop at each of a chart's millions of quotes.
  const std::boyer_moore_horspool_searcher searcher(part.begin(), part.end());
  return std::search(text.begin(), text.end(), searcher) != text.end();
}

bool starts_as_json(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && (text[first] == '{' || text[first] == '[');
}

bool is_official(std::string_view json) {
  return contains(json, R"("formatVersion")") || contains(json, R"("notesAbove")");
}

bool is_pbc(std::string_view bytes, std::string_view file_name) {
  constexpr std::size_t kHeadBytes = 4096;
  return (starts_as_pbc(bytes) || is_named_as_pbc(file_name)) &&
         !may_be_chart(std::string(bytes.substr(0, kHeadBytes)));
}

void check_preamble(std::string_view text, Encoding encoding, ChartReading& reading) {
  const auto report = [&](Text message) {
    reading.findings.add(Rule::chart_preamble, reading.breaks(Rule::chart_preamble),
                         {.message = std::move(message), .place = {.file = reading.file}});
  };
  if (encoding == Encoding::utf8_with_bom) {
    report({"The chart starts with a byte order mark (BOM).", "谱面以 BOM 开头。"});
  } else if (encoding == Encoding::unknown) {
    report({"The chart has bytes that are not UTF-8; those characters are lost.",
            "谱面含有不是 UTF-8 的字节，这些字符已丢失。"});
  } else if (encoding != Encoding::utf8) {
    report(say("The chart is in {}, not UTF-8.", "谱面的编码是 {}，不是 UTF-8。",
               to_string(encoding)));
  } else if (starts_as_json(text) && text[0] != '{' && text[0] != '[') {
    report({"The chart has white space before its {.", "谱面的 { 之前有空白字符。"});
  }
}

std::optional<Chart> read_any_format(std::string& text, ChartReading& reading) {
  if (!starts_as_json(text) && !contains(text, R"("judgeLineList")"))
    return read_pec(text, reading);
  if (contains(text, R"("BPMList")")) return read_rpe(text, reading);
  if (is_official(text)) return read_official(text, reading);
  if (!is_phichain(text)) return read_rpe(text, reading);
  reading.findings.add(Rule::chart_structure, phichain_refusal(reading.file));
  return std::nullopt;
}

/// A reader makes findings before it knows the tempo, so they get their seconds afterwards.
void add_seconds(const Chart& chart, Findings& findings, std::size_t first) {
  for (std::size_t i = first; i < findings.kept().size(); ++i) {
    Place& place = findings.place_of(i);
    if (!place.beat || !place.line || *place.line >= chart.lines.size()) continue;
    place.seconds = chart.tempo.seconds_at(*place.beat) * chart.lines[*place.line].bpm_factor;
  }
}

}  // namespace

void ChartReading::allow_lines(std::size_t count) const {
  throw_if_stopped(stop);
  if (count <= static_cast<std::size_t>(limits.max_lines)) return;
  throw past_limit({"The chart has too many lines", "谱面的判定线过多"}, "max_lines",
                   limits.max_lines, {.file = file});
}

void ChartReading::count_notes(std::size_t more) {
  throw_if_stopped(stop);
  notes += static_cast<std::int64_t>(more);
  if (notes <= limits.max_notes) return;
  throw past_limit({"The chart has too many notes", "谱面的音符过多"}, "max_notes",
                   limits.max_notes, {.file = file});
}

void ChartReading::count_events(std::size_t more) {
  throw_if_stopped(stop);
  events += static_cast<std::int64_t>(more);
  if (events <= limits.max_events) return;
  throw past_limit({"The chart has too many events", "谱面的事件过多"}, "max_events",
                   limits.max_events, {.file = file});
}

bool looks_like_chart(std::string head) {
  head = decode_text(std::move(head)).text;
  if (!starts_as_json(head)) return starts_as_pec(head);
  return contains(head, R"("judgeLineList")") || contains(head, R"("BPMList")") ||
         contains(head, R"("RPEVersion")");
}

bool looks_like_foreign_chart(std::string_view head, std::string_view file_name) {
  return is_pbc(head, file_name) || (starts_as_json(head) && is_phichain(head));
}

bool may_be_chart(std::string head) {
  head = decode_text(std::move(head)).text;
  return starts_as_json(head) || starts_as_pec(head) || contains(head, R"("BPMList")");
}

std::optional<Chart> read_chart(std::string bytes, ChartReading& reading) {
  if (is_pbc(bytes, reading.file)) {
    reading.findings.add(Rule::chart_syntax, pbc_refusal(reading.file));
    return std::nullopt;
  }
  DecodedText decoded = decode_text(std::move(bytes));
  check_preamble(decoded.text, decoded.encoding, reading);
  if (auto hint = encoding_hint(decoded, reading.file)) {
    reading.findings.add(Rule::text_encoding, std::move(*hint));
  }
  const std::size_t first_finding = reading.findings.kept().size();
  std::optional<Chart> chart = read_any_format(decoded.text, reading);
  if (chart) add_seconds(*chart, reading.findings, first_finding);
  return chart;
}

}  // namespace chartd
