#include "tests/common/check/phira/strict_reader.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <regex>
#include <set>
#include <sstream>
#include <stdexcept>

#include "tests/common/check/phira/json_tree.hpp"

namespace chartd::test {
namespace strict {
namespace {

using Node = JsonTree;
using Read = std::function<void(const Node&)>;

struct Refused : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void require(bool holds, const std::string& key, const char* wanted) {
  if (!holds) throw Refused(key + " must be " + wanted);
}

void number(const Node& node) { require(node.value.is_number(), node.key, "a number"); }
void text(const Node& node) { require(node.value.is_string(), node.key, "text"); }
void boolean(const Node& node) { require(node.value.is_boolean(), node.key, "a boolean"); }
void anything(const Node& /*node*/) {}

/// Phira loads a tempo that is not above 0, but no player can play it.
void tempo(const Node& node) {
  require(node.value.is_number() && node.value.get<double>() > 0, node.key, "above 0");
}

Read integer(std::int64_t lowest, std::int64_t highest) {
  return [=](const Node& node) {
    require(node.value.is_number_integer() && node.value.get<std::int64_t>() >= lowest &&
                node.value.get<std::int64_t>() <= highest,
            node.key, "an integer in range");
  };
}
void byte(const Node& node) { integer(0, 255)(node); }
void int32(const Node& node) { integer(INT32_MIN, INT32_MAX)(node); }

Read word_of(const std::set<std::string>& words) {
  return [=](const Node& node) {
    require(node.value.is_string() && words.contains(node.value.get<std::string>()), node.key,
            "a known word");
  };
}

Read list_of(const Read& item, std::size_t fewest = 0, std::size_t most = SIZE_MAX) {
  return [=](const Node& node) {
    require(node.value.is_array() && node.children.size() >= fewest && node.children.size() <= most,
            node.key, "a list of the right length");
    std::ranges::for_each(node.children, item);
  };
}

Read or_null(const Read& read) {
  return [=](const Node& node) {
    if (!node.value.is_null()) read(node);
  };
}

Read any_of(const std::vector<Read>& forms) {
  return [=](const Node& node) {
    for (const Read& form : forms) {
      try {
        return form(node);
      } catch (const Refused&) {
        // Ignored: the next form may fit.
      }
    }
    throw Refused(node.key + " has none of its forms");
  };
}

void triple(const Node& node) {
  list_of(anything, 3, 3)(node);
  int32(node.children[0]);
  integer(0, UINT32_MAX)(node.children[1]);
  integer(1, UINT32_MAX)(node.children[2]);
}

class Object {
 public:
  explicit Object(const Node& node) : node_(node) {
    require(node.value.is_object(), node.key, "an object");
  }

  const Object& may_have(const std::vector<std::string>& keys, const Read& read) const {
    for (const std::string& key : keys) {
      require(std::ranges::count(node_.children, key, &Node::key) <= 1, key, "there only once");
      if (const Node* member = node_.find(key)) read(*member);
    }
    return *this;
  }

  const Object& needs(const std::vector<std::string>& keys, const Read& read) const {
    for (const std::string& key : keys) require(node_.find(key) != nullptr, key, "there");
    return may_have(keys, read);
  }

 private:
  const Node& node_;
};

Read rpe_events(const Read& value) {
  return or_null(list_of([=](const Node& event) {
    Object(event)
        .needs({"start", "end"}, value)
        .needs({"startTime", "endTime"}, triple)
        .may_have({"easingType"}, int32)
        .may_have({"easingLeft", "easingRight"}, number)
        .may_have({"bezier"}, byte)
        .may_have({"bezierPoints"}, list_of(number, 4, 4));
  }));
}

Read rpe_control(const std::string& value_key) {
  return list_of([=](const Node& node) {
    Object(node).needs({"easing"}, byte).needs({"x", value_key}, number);
    std::ranges::for_each(node.children, number);
  });
}

Read animated(const Read& value) {
  const auto event = [=](const Node& node) {
    Object(node)
        .needs({"startTime", "endTime"}, triple)
        .needs({"start", "end"}, value)
        .needs({"easingType"}, int32)
        .may_have({"easingLeft", "easingRight"}, number);
  };
  return or_null(any_of({value, list_of(event, 1)}));
}

class Reader {
 public:
  explicit Reader(const Files& files) : files_(files) {}

  void read() {
    const Node chart = Node::parse(files_.at("chart.json"));
    if (const Node* lines = chart.find("judgeLineList")) line_count_ = std::ssize(lines->children);
    const bool is_rpe = chart.find("META") != nullptr;
    if (is_rpe) {
      read_rpe(chart);
    } else {
      read_official(chart);
    }
    if (files_.contains("extra.json")) read_extra(Node::parse(files_.at("extra.json")));
    if (files_.contains("info.yml")) read_yml(files_.at("info.yml"), is_rpe ? "rpe" : "pgr");
  }

 private:
  Read file_or(const std::set<std::string>& built_in) const {
    std::set<std::string> names = built_in;
    for (const auto& [name, bytes] : files_) names.insert(name);
    return word_of(names);
  }

  void read_rpe_note(const Node& node) const {
    Object(node)
        .needs({"type"}, integer(1, 4))
        .needs({"above", "isFake"}, byte)
        .needs({"alpha"}, integer(0, 65535))
        .needs({"startTime", "endTime"}, triple)
        .needs({"positionX", "yOffset", "size", "speed", "visibleTime"}, number)
        .may_have({"hitsound"}, or_null(file_or({"tap.mp3", "drag.mp3", "flick.mp3"})))
        .may_have({"judgeArea"}, or_null(number))
        .may_have({"tint", "tintHitEffects"}, or_null(list_of(byte, 3, 3)));
  }

  void read_rpe_line(const Node& node) const {
    const auto layer = [](const Node& lists) {
      Object(lists).may_have(
          {"moveXEvents", "moveYEvents", "rotateEvents", "alphaEvents", "speedEvents"},
          rpe_events(number));
    };
    const auto extended = [&](const Node& lists) {
      Object(lists)
          .may_have({"scaleXEvents", "scaleYEvents", "inclineEvents", "paintEvents", "gifEvents"},
                    rpe_events(number))
          .may_have({"colorEvents"}, rpe_events(list_of(byte, 3, 3)))
          .may_have({"textEvents"}, rpe_events(text));
      const Node* gif = lists.find("gifEvents");
      const auto texture = node.find("Texture")->value.get<std::string>();
      if (gif == nullptr || gif->value.is_null() || texture == "line.png") return;
      require(files_.at(texture).starts_with("GIF"), "Texture", "a GIF");
    };
    Object(node)
        .needs({"Name"}, text)
        .needs({"Texture"}, file_or({"line.png"}))
        .needs({"isCover"}, byte)
        .needs({"eventLayers"}, list_of(or_null(layer)))
        .may_have({"zOrder"}, int32)
        .may_have({"posControl"}, rpe_control("pos"))
        .may_have({"sizeControl"}, rpe_control("size"))
        .may_have({"alphaControl"}, rpe_control("alpha"))
        .may_have({"yControl"}, rpe_control("y"))
        .may_have({"father"}, or_null(integer(-1, line_count_ - 1)))
        .may_have({"rotateWithFather"}, or_null(boolean))
        .may_have({"extended"}, or_null(extended))
        .may_have({"notes"}, or_null(list_of([&](const Node& item) { read_rpe_note(item); })))
        .may_have(
            {"attachUI"},
            or_null(word_of({"pause", "score", "combonumber", "combo", "bar", "name", "level"})));
    const Node* factor = node.find("bpmfactor");
    if (factor != nullptr && factor->value.is_number()) tempo(*factor);
  }

  void read_rpe(const Node& root) const {
    const auto meta = [](const Node& node) {
      Object(node).needs({"offset"}, int32).may_have({"RPEVersion"}, anything);
    };
    const auto bpm = [](const Node& node) {
      Object(node).needs({"bpm"}, tempo).needs({"startTime"}, triple);
    };
    Object(root)
        .needs({"META"}, meta)
        .needs({"BPMList"}, list_of(bpm, 1))
        .needs({"judgeLineList"}, list_of([&](const Node& line) { read_rpe_line(line); }));
    const std::vector<Node>& lines = root.find("judgeLineList")->children;
    for (const Node& first : lines) {
      const Node* father = first.find("father");
      for (std::size_t steps = 0; father != nullptr && father->value >= 0; ++steps) {
        require(steps < lines.size(), "father", "in no cycle");
        father = lines[father->value.get<std::size_t>()].find("father");
      }
    }
  }

  /// Phira drops the events that end before they start, and needs one to be left.
  static Read official_events(const std::vector<std::string>& values,
                              const std::vector<std::string>& optional_values) {
    return [=](const Node& list) {
      list_of([&](const Node& item) {
        Object(item)
            .needs({"startTime", "endTime"}, number)
            .needs(values, number)
            .may_have(optional_values, number);
      })(list);
      const auto runs_forwards = [](const Node& item) {
        return item.find("startTime")->value.get<double>() <=
               item.find("endTime")->value.get<double>();
      };
      require(std::ranges::any_of(list.children, runs_forwards), list.key, "filled");
    };
  }

  static void read_official(const Node& root) {
    const auto one_note = [](const Node& node) {
      Object(node)
          .needs({"type"}, integer(1, 4))
          .needs({"time", "positionX", "holdTime", "speed", "floorPosition"}, number);
    };
    const auto line = [&](const Node& node) {
      Object(node)
          .needs({"bpm"}, tempo)
          .needs({"notesAbove", "notesBelow"}, list_of(one_note))
          .needs({"speedEvents"}, official_events({"value"}, {}))
          .needs({"judgeLineMoveEvents", "judgeLineRotateEvents", "judgeLineDisappearEvents"},
                 official_events({"start", "end"}, {"start2", "end2"}));
    };
    Object(root)
        .needs({"formatVersion"}, any_of({integer(1, 1), integer(3, 3)}))
        .needs({"offset"}, number)
        .needs({"judgeLineList"}, list_of(line));
  }

  void read_extra(const Node& root) const {
    std::set<std::string> shaders{"grayscale", "pixel",      "noise",  "vignette", "radialBlur",
                                  "chromatic", "circleBlur", "glitch", "fisheye",  "shockwave"};
    for (const auto& [name, bytes] : files_) shaders.insert("/" + name);
    const auto variables = [](const Node& node) {
      require(node.value.is_object(), node.key, "an object");
      std::ranges::for_each(node.children,
                            any_of({animated(number), animated(list_of(number, 2, 2)),
                                    animated(list_of(byte, 4, 4))}));
    };
    const auto effect = [&](const Node& node) {
      Object(node)
          .needs({"start", "end"}, triple)
          .needs({"shader"}, word_of(shaders))
          .may_have({"global"}, boolean)
          .may_have({"vars"}, variables);
    };
    const auto attach = [&](const Node& node) {
      Object(node).needs({"line"}, integer(0, line_count_ - 1));
    };
    const auto video = [&](const Node& node) {
      Object(node)
          .needs({"path"}, file_or({}))
          .may_have({"time"}, triple)
          .may_have({"scale"}, word_of({"cropCenter", "inside", "fit"}))
          .may_have({"alpha", "dim"}, animated(number))
          .may_have({"attach"}, or_null(attach));
    };
    const auto change = [](const Node& node) {
      Object(node).needs({"time"}, triple).needs({"bpm"}, number);
    };
    Object(root)
        .needs({"bpm"}, any_of({number, list_of(change, 1)}))
        .may_have({"effects"}, list_of(effect))
        .may_have({"videos"}, list_of(video));
  }

  static const std::map<std::string, std::regex>& yml_patterns() {
    static const auto patterns = [] {
      const std::string scalar = R"(([^\[{].*)?)";
      const std::string decimal = R"(-?\d+(\.\d+)?)";
      const std::string truth = "true|false";
      const std::string or_nothing = "|null|~|";
      std::map<std::string, std::regex> made;
      const auto add = [&](const std::vector<std::string>& keys, const std::string& pattern) {
        for (const std::string& key : keys) made.emplace(key, pattern);
      };
      add({"name", "level", "charter", "composer", "illustrator", "chart", "music", "illustration",
           "intro", "tip", "unlockVideo"},
          scalar);
      add({"difficulty", "previewStart", "aspectRatio", "backgroundDim", "lineLength", "offset"},
          decimal);
      add({"holdPartialCover", "noteUniformScale", "forceAspectRatio"}, truth);
      add({"tags"}, R"(\[[^\[{]*\]|)");
      add({"id", "uploader"}, R"(-?\d{1,9})" + or_nothing);
      add({"previewEnd"}, decimal + or_nothing);
      add({"useRpe170Speed", "useAttachUiFix"}, truth + or_nothing);
      add({"created", "updated", "chartUpdated"},
          R"re("?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)"?)re" + or_nothing);
      add({"format"}, R"re("?(rpe|pec|pgr|pbc)"?)re" + or_nothing);
      return made;
    }();
    return patterns;
  }

  void read_yml(const std::string& yml, const std::string& format) const {
    std::map<std::string, std::string> values;
    std::istringstream lines(yml);
    for (std::string line; std::getline(lines, line);) {
      const std::string key = line.substr(0, line.find(':'));
      std::string value = line.substr(std::min(line.size(), key.size() + 2));
      const auto pattern = yml_patterns().find(key);
      if (pattern == yml_patterns().end()) continue;
      require(std::regex_match(value, pattern->second), key, "of its type");
      if (value == "null" || value == "~") value.clear();
      std::erase(value, '"');
      require(values.emplace(key, value).second, key, "there only once");
    }
    const std::string& video = values["unlockVideo"];
    require(video.empty() || files_.contains(video), "unlockVideo", "a file");
    require(values["format"].empty() || values["format"] == format, "format", "true");
    if (values["previewStart"].empty()) return;
    const double start = std::stod(values["previewStart"]);
    const double music_seconds = static_cast<double>(files_.at("song.wav").size() - 44) / 8000;
    require(start <= music_seconds, "previewStart", "in the music");
    require(start <= 0 || values["previewEnd"].empty() || start <= std::stod(values["previewEnd"]),
            "previewEnd", "after the start");
  }

  const Files& files_;
  std::int64_t line_count_ = 0;
};

}  // namespace
}  // namespace strict

std::optional<std::string> strict_refusal(const Files& files) {
  try {
    strict::Reader(files).read();
    return std::nullopt;
  } catch (const strict::Refused& refused) {
    return refused.what();
  }
}

}  // namespace chartd::test
