#include <array>

#include "common/findings/texts/rule_texts.hpp"

namespace chartd {

std::span<const RuleInfo> event_rule_texts() {
  static constexpr auto kRules = std::to_array<RuleInfo>({
      {.rule = Rule::event_list_empty,
       .id = "event-list-empty",
       .severity = Severity::warning,
       .title = {"An empty event list beside a filled one", "空事件列表与非空列表并存"},
       .about =
           {"One layer has an empty move, rotate or alpha list, and another a filled one. Phira "
            "crashes if the empty one comes later, and otherwise drops the later layers.",
            "某一层的移动、旋转或透明度列表为空，而另一层非空。空列表在后时 Phira 会崩溃，在前时 "
            "Phira "
            "会丢弃后面的层。"},
       .fix = {"Delete the empty list, or run chartctl fix.",
               "请删除空列表，或运行 chartctl fix。"}},
      {.rule = Rule::event_order,
       .id = "event-order",
       .severity = Severity::warning,
       .title = {"Events are out of order", "事件未排序"},
       .about =
           {"A list of events or control nodes is unsorted. Phira does not sort it, and plays it "
            "wrongly.",
            "事件或控制节点列表未排序。Phira 不会排序，播放结果会出错。"},
       .fix = {"Save the chart in RPE again, or run chartctl fix.",
               "请在 RPE 中重新保存，或运行 chartctl fix。"}},
      {.rule = Rule::event_late_start,
       .id = "event-late-start",
       .severity = Severity::warning,
       .title = {"A list's first event starts late", "首个事件开始得太晚"},
       .about =
           {"The first event of a list starts after time 0, and its value changes or it is a speed "
            "other than 0. Phira runs that event backwards from its start. A line that nobody sees "
            "until then is left out.",
            "列表的首个事件在时间 0 之后才开始，且数值有变化或是非 0 的速度。Phira 会把该事件向前"
            "反推。在此之前完全不可见的判定线不计。"},
       .fix = {"Add a constant event from beat 0 up to it, or run chartctl fix.",
               "请从第 0 拍起补一个恒定事件，或运行 chartctl fix。"}},
      {.rule = Rule::event_reversed,
       .id = "event-reversed",
       .severity = Severity::warning,
       .title = {"An event ends before it starts", "事件的结束早于开始"},
       .about = {"An event ends before it starts. Here it only sets its end value; other players "
                 "differ.",
                 "事件的结束早于开始。这里只取它的结束值，其他播放器的表现各不相同。"},
       .fix = {"Correct its times, or run chartctl fix.", "请修正其时间，或运行 chartctl fix。"}},
      {.rule = Rule::event_overlap,
       .id = "event-overlap",
       .severity = Severity::warning,
       .title = {"Events overlap", "事件重叠"},
       .about =
           {"Two events of one kind and layer overlap, and it matters which one rules. Here the "
            "later "
            "one takes over at once; Phira finishes the earlier one first. RPE calls this \"Event "
            "OverLapped\".",
            "同一层的两个同类事件重叠，且以哪个为准会影响结果。这里后一个立即生效，Phira 则先播完"
            "前一个。即 RPE 的“Event OverLapped”。"},
       .fix = {"Shorten the earlier event, move one to another layer, or run chartctl fix.",
               "请缩短前一个事件、将其中一个移到别的层，或运行 chartctl fix。"}},
      {.rule = Rule::easing_unknown,
       .id = "easing-unknown",
       .severity = Severity::warning,
       .title = {"An unknown easing", "未知的缓动类型"},
       .about = {"An event whose value changes has an easing outside 0 to 29. It is linear here.",
                 "数值有变化的事件使用了 0 到 29 之外的缓动。这里按线性处理。"},
       .fix = {"Choose an easing from 1 to 29, or run chartctl fix.",
               "请选择 1 到 29 的缓动，或运行 chartctl fix。"}},
      {.rule = Rule::text_overshoot,
       .id = "text-overshoot",
       .severity = Severity::warning,
       .title = {"A text event overshoots", "文字事件的缓动越界"},
       .about = {"A text event from empty text has an easing that goes above 1, or one to "
                 "empty text has an easing that goes below 0. Back and elastic easings can do "
                 "that. Phira reads past the text's end and crashes.",
                 "起点为空文本的文字事件，其缓动超过了 1；或终点为空文本的文字事件，"
                 "其缓动低于 0（Back 和 Elastic 可能如此）。Phira 会越界读取文本并崩溃。"},
       .fix = {"Choose an easing that does not overshoot, or run chartctl fix.",
               "请改用不会越界的缓动，或运行 chartctl fix。"}},
      {.rule = Rule::alpha_range,
       .id = "alpha-range",
       .severity = Severity::hint,
       .title = {"A line's alpha is over 255", "判定线透明度超过 255"},
       .about = {"The layers of a line add up to an alpha over 255, so a fade starts later than it "
                 "seems "
                 "to.",
                 "判定线各层的透明度之和超过 255，淡出会比预期更晚才可见。"},
       .fix = {"Keep the sum of all layers at 255 or below.", "请让各层之和不超过 255。"}},
      {.rule = Rule::speed_easing_degenerate,
       .id = "speed-easing-degenerate",
       .severity = Severity::warning,
       .title = {"A speed easing has no sensible shape", "速度缓动的形状异常"},
       .about = {"The speed model's formula breaks down on this easing and a fallback applies, or "
                 "the speed "
                 "swings over speed_swing_limit (10) times the event's own change.",
                 "速度模型的公式不适用于该缓动而改用了后备规则，或速度的摆动超过事件自身变化量的 "
                 "speed_swing_limit（10）倍。"},
       .fix = {"Use a plain in or out easing, or split the event in two.",
               "请改用普通的 In 或 Out 缓动，或把事件拆成两段。"}},
      {.rule = Rule::speed_bezier,
       .id = "speed-bezier",
       .severity = Severity::warning,
       .title = {"A bézier on a speed event", "速度事件使用了贝塞尔曲线"},
       .about = {"A bézier curve has no effect on a speed event. It breaks Phira when info.yml "
                 "sets useRpe170Speed.",
                 "速度事件会忽略贝塞尔曲线。info.yml 设置了 useRpe170Speed 时，Phira 会出错。"},
       .fix = {"Turn the bézier off and choose an easing, or run chartctl fix.",
               "请关闭贝塞尔并改用缓动，或运行 chartctl fix。"}},
      {.rule = Rule::speed_model_divergence,
       .id = "speed-model-divergence",
       .severity = Severity::warning,
       .title = {"Another player puts notes elsewhere", "其他播放器中音符位置不同"},
       .about =
           {"Players disagree on eased speed events. Under another player's speed model a visible "
            "note "
            "sits over divergence_px (10) from where it does here. The worst note of each line is "
            "given for each player.",
            "各播放器对带缓动的速度事件理解不同。在其他播放器的速度模型下，某个可见音符与这里相差"
            "超过 divergence_px（10）像素。每条线、每个播放器只列出偏差最大的音符。"},
       .fix = {"Run chartctl fix, which bakes eased speed events into linear ones.",
               "请运行 chartctl fix，它会把带缓动的速度事件转换为线性事件。"}},
      {.rule = Rule::floor_precision,
       .id = "floor-precision",
       .severity = Severity::warning,
       .title = {"The floor is too large for Phira", "累计位移过大"},
       .about = {"A line has travelled over floor_precision_px (7 million) under a visible note, "
                 "which then "
                 "judders in Phira's 32-bit floats. The first such note of each line is given.",
                 "可见音符所在判定线的累计位移超过 floor_precision_px（700 万）像素，音符在 Phira "
                 "的 32 位"
                 "浮点数下会抖动。每条线只列出第一个。"},
       .fix = {"Lower the huge speeds before it, undo them with a negative speed, or move the "
               "notes to a "
               "fresh line.",
               "请降低之前过大的速度、用负速度抵消，或把音符移到新的判定线上。"}},
  });
  return kRules;
}

}  // namespace chartd
