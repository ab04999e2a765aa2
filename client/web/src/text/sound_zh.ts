import type { soundEn } from "./sound_en";

export const soundZh: typeof soundEn = {
  roomSound: {
    heading: "房间的声音",
    whoPlays: "由谁播放音乐",
    policies: { everyone: "每台设备", host: "仅此控制台" },
    keepOpen: "手机只播放打击音效。请保持此页面打开，音乐由它播放。",
    fromHost: "音乐由主机的扬声器播放。",
    inHeadphones: "也在我的耳机里播放",
  },
  tuning: {
    start: "用麦克风给手机校音",
    explained:
      "已准备的手机会依次发出一声哨音，然后与这台电脑的扬声器对齐。请把手机放在麦克风附近：每远一米就多 3 ms。",
    pauseFirst: "暂停房间后才能校音。",
    nobodyReady: "校音可以消除手机之间的回声。请先在每台手机上点“准备”。",
    asking: "如果浏览器询问，请允许使用麦克风。录音不会离开此页面。",
    listening: "正在收音，请保持安静。",
    phones: "手机",
    states: { untuned: "未校音", tuned: "已校音", unheard: "未听到" },
    nothingChanged: "所有手机的设置均未改动。",
    hostFaults: {
      insecure:
        "要给手机校音，请在运行 chartd 的电脑上用 localhost 地址打开控制台。在当前地址下，浏览器不允许使用麦克风。",
      refused: "麦克风权限被拒绝。请点地址栏旁的图标允许使用，并检查系统的隐私设置。",
      missing: "没有找到麦克风。请接上一个，或改用“仅此控制台”。",
      busy: "无法打开麦克风，可能有其他程序正在使用它。",
      filtered: "此浏览器会过滤麦克风的声音。请换一个浏览器。",
      silent: "此浏览器无法发声。请检查电脑的扬声器。",
      interrupted: "房间开始播放或连接中断，校音已停止。",
      unheard:
        "麦克风没有听到这台电脑的扬声器。请调高音量、拔掉耳机，并确认麦克风没有静音，也没有开启降噪或回声消除。",
      noisy: "环境太吵，听不清这台电脑的扬声器。请调高音量，并请大家保持安静。",
      echo: "听到的主要是这台电脑扬声器的回声。请移开它与麦克风之间的遮挡物。",
      unsteady: "这台电脑的声音出现了卡顿。请关闭占用资源的程序后重试。",
    },
    phoneFaults: {
      unheard: "麦克风没有听到这台手机。请调高它的音量，并断开耳机。",
      noisy: "这台手机的声音被环境噪音盖住了。请调高音量，并保持安静。",
      echo: "听到的主要是这台手机的回声。请把它的扬声器朝向麦克风。",
      unsteady: "这台手机移动了，或声音出现了卡顿。请把它放稳后重试。",
      unplayed: "这台手机没能按时发声：它的声音未开启，或时钟尚未同步。",
    },
    keepQuiet: "正在校音，请保持安静…",
    offsetStays: "它的声音延迟保持不变。",
    tunedTo: (ms) => `已用麦克风校音：声音延迟为 ${ms} ms。`,
    byMicrophone: "已用麦克风校音",
    undo: "撤销",
  },
};
