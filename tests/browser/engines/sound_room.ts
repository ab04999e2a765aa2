// Real sound with no sound card. Each Chromium plays on its own channel of one PulseAudio sink, so
// one recording shows how far apart they are. A microphone hears all channels together.

import { type Browser, chromium, type LaunchOptions, type Page } from "@playwright/test";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Chartd, TOKEN } from "../support/chartd";
import { test as base, button, expect, remember } from "../support/fixtures";
import { RECORDED_RATE } from "./clicks";
import { type Speaker, startSpeaker } from "./speaker";

const CHANNELS = ["front-left", "front-right", "rear-left", "rear-right"];
const FORMAT = `format=float32le rate=${RECORDED_RATE} channels=${CHANNELS.length}`;
const MODULES = [
  // After a rewind, the recording would no longer be what was played.
  `module-null-sink sink_name=room norewinds=1 ${FORMAT} channel_map=${CHANNELS}`,
  ...CHANNELS.map(
    (channel, i) =>
      `module-remap-sink sink_name=device${i} master=room channels=1 channel_map=mono master_channel_map=${channel} remix=no`,
  ),
  "module-remap-source source_name=microphone master=room.monitor channels=1 channel_map=mono master_channel_map=mono",
];

/**
 * A phone's sound runs in real time on cores of its own. Here all devices share the cores, so their
 * sound gets that priority where the system allows it. Without, it drops out every few seconds.
 */
const REAL_TIME = ["chrt", "--rr", "2"];
const LAUNCHER =
  spawnSync(REAL_TIME[0], [...REAL_TIME.slice(1), "true"]).status === 0 ? REAL_TIME : [];

/** Makes all of a page's sound come out late, without its browser knowing. */
function hideDelay(seconds: number): void {
  const RealContext = window.AudioContext;
  window.AudioContext = class extends RealContext {
    constructor(options?: AudioContextOptions) {
      super(options);
      const delay = new DelayNode(this, { delayTime: seconds });
      delay.connect(this.destination);
      Object.defineProperty(this, "destination", { value: delay });
    }
  };
}

export class SoundRoom {
  private readonly browsers: Browser[] = [];

  private constructor(
    private readonly chartd: Chartd,
    private readonly speaker: Speaker,
    private readonly launchOptions: LaunchOptions,
  ) {}

  static async open(chartd: Chartd, launchOptions: LaunchOptions): Promise<SoundRoom> {
    const home = join(chartd.folder, "sound-home");
    const config = join(home, ".config/pulse");
    mkdirSync(config, { recursive: true });
    // Chromium plays at the server's default rate, and not at the sink's.
    writeFileSync(join(config, "daemon.conf"), `default-sample-rate = ${RECORDED_RATE}\n`);
    return new SoundRoom(chartd, await startSpeaker(home, MODULES, LAUNCHER), launchOptions);
  }

  /** A phone that has tapped Ready. Each device takes the next channel. */
  async phone(name: string, hiddenDelayMs = 0): Promise<Page> {
    const page = await this.device();
    await remember(page, { name });
    if (hiddenDelayMs > 0) await page.addInitScript(hideDelay, hiddenDelayMs / 1000);
    await page.goto(`${this.chartd.origin}/#/room`);
    await button(page, "Ready").click();
    await expect(page.locator(".menu header .sync.good")).toBeVisible();
    return page;
  }

  async desk(): Promise<Page> {
    const page = await this.device();
    await page.context().grantPermissions(["microphone"]);
    await page.goto(`${this.chartd.localOrigin}/#token=${TOKEN}`);
    return page;
  }

  /** Each channel's samples, for so many seconds from now. */
  async record(seconds: number): Promise<Float32Array[]> {
    const format = ["--format=float32le", `--rate=${RECORDED_RATE}`, `--channel-map=${CHANNELS}`];
    const recorder = spawn(
      "parec",
      ["--device=room.monitor", "--latency-msec=100", `--channels=${CHANNELS.length}`, ...format],
      { env: { ...process.env, ...this.speaker.env }, stdio: ["ignore", "pipe", "inherit"] },
    );
    const frames = Math.round(seconds * RECORDED_RATE);
    const samples = new Float32Array(frames * CHANNELS.length);
    const bytes = Buffer.from(samples.buffer);
    let filled = 0;
    recorder.stdout.on("data", (part: Buffer) => {
      filled += part.copy(bytes, filled);
      if (filled === bytes.length) recorder.kill();
    });
    await once(recorder, "close");
    expect(filled, "bytes recorded").toBe(bytes.length);
    return CHANNELS.map((_, channel) =>
      new Float32Array(frames).map((_, frame) => samples[frame * CHANNELS.length + channel]),
    );
  }

  async close(): Promise<void> {
    for (const browser of this.browsers) await browser.close();
    await this.speaker.stop();
  }

  private async device(): Promise<Page> {
    const sound = { PULSE_SINK: `device${this.browsers.length}`, PULSE_SOURCE: "microphone" };
    const browser = await chromium.launch({
      ...this.launchOptions,
      args: [
        ...(this.launchOptions.args ?? []),
        // A phone draws on its GPU. Here that would take the cores that the sound needs.
        ...["--disable-webgl", "--disable-gpu"],
        `--utility-cmd-prefix=${LAUNCHER.join(" ")}`,
      ],
      ignoreDefaultArgs: ["--mute-audio"],
      env: { ...process.env, ...this.speaker.env, ...sound },
    });
    this.browsers.push(browser);
    const viewport = { width: 640, height: 360 };
    return browser.newPage({ viewport, locale: "en", reducedMotion: "reduce" });
  }
}

export const test = base.extend<{ soundRoom: SoundRoom }>({
  soundRoom: async ({ chartd, launchOptions }, use) => {
    const room = await SoundRoom.open(chartd, launchOptions);
    await use(room);
    await room.close();
  },
});
