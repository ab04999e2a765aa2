import type { effectsEn } from "./effects_en";

export const effectsZh: typeof effectsEn = {
  skipped: {
    absent: (names) => `以下特效或视频缺失或无法读取，已跳过：${names}`,
    noWebGl2: (names) => `特效需要 WebGL 2，此浏览器不支持：${names}`,
    invalid: (names) => `以下着色器在本设备上编译失败，已跳过：${names}`,
    endless: (names, most) => `以下着色器对一个像素循环超过 ${most} 次，已跳过：${names}`,
    tooLong: (names, most) => `以下着色器超过 ${most} 个字符，已跳过：${names}`,
    lostContext: (names) => `运行以下着色器时图形系统出错，已将其关闭：${names}`,
    tooManyShaders: (names, most) => `一张谱面最多使用 ${most} 个着色器，已跳过：${names}`,
    tooManyEffects: (names, most) => `最多同时显示 ${most} 个特效，超出的已跳过：${names}`,
    unplayable: (names) => `此浏览器无法播放以下视频（H.264 编码的 MP4 兼容性最好）：${names}`,
    tooManyVideos: (names, most) => `一张谱面最多使用 ${most} 个视频，已跳过：${names}`,
    tooManyVideosAtOnce: (names, most) => `最多同时播放 ${most} 个视频，已跳过：${names}`,
  },
  shaderLine: (name, line) => `${name} 第 ${line} 行`,
  effectsAreOff: "谱面的特效和视频已关闭。",
  effectsAreOffForMotion:
    "本设备要求减弱动态效果，因此谱面的特效和视频已关闭。它们可能含有闪烁画面。",
  turnOn: "开启",
};
