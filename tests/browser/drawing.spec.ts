import { button, expect, stage, test } from "./support/fixtures";
import { event, gif, line, note, packageOf, steady } from "./support/packages";
import {
  at,
  BLUE,
  colorAt,
  expectColor,
  GREEN,
  keepFrames,
  RED,
  scaled,
  seek,
} from "./support/pixels";

test("textures, GIFs, colour, text, order and attachUI reach the screen", async ({
  chartd,
  devices,
}) => {
  const lines = [
    line({ Texture: "Art\\RED.gif", zOrder: 1, extended: scaled(100) }, at(-500, 200)),
    line(
      {
        Texture: "white.gif",
        anchor: [0, 0],
        extended: { ...scaled(100), colorEvents: [event(0, 4, GREEN, BLUE)] },
      },
      at(-500, 200),
    ),
    line(
      {
        Texture: "three.gif",
        isGif: true,
        extended: { ...scaled(100), gifEvents: [event(3, 5, 0.9)] },
      },
      at(-200, 200),
    ),
    line(
      {
        extended: { textEvents: [event(1, 2, "", "MMMM")], colorEvents: steady(RED), ...scaled(3) },
      },
      at(300, 100),
    ),
    line({ attachUI: "pause", extended: { colorEvents: steady(GREEN) } }, at(600, -400)),
    line(
      {
        notes: [note("tap", 4.5, { positionX: -300, tint: BLUE })],
        extended: { colorEvents: steady(RED) },
      },
      at(0, -400),
    ),
  ];
  const files = {
    "art/red.gif": gif(RED),
    "white.gif": gif([255, 255, 255]),
    "three.gif": gif(RED, GREEN, BLUE),
  };
  const id = await chartd.upload(packageOf(lines, { files }));
  const page = await devices.phone();
  await keepFrames(page);
  await page.goto(`/#/practice/${id}`);
  const BLACK = [0, 0, 0];

  await seek(page, 0.2);
  await expectColor(page, "the texture on top", [-480, 220], RED);
  await expectColor(page, "the tinted texture beside its anchor", [-420, 280], GREEN);
  await expectColor(page, "the GIF's first frame", [-200, 200], RED);
  await expectColor(page, "the text before its event", [300, 100, 60], BLACK);
  await expectColor(page, "the pause sign's usual place", [-620, 390, 30], BLACK);
  await expectColor(page, "the pause sign", [-20, -10, 30], GREEN);
  await expectColor(page, "the line that moves it", [600, -380, 4], BLACK);
  await expectColor(page, "the built-in line", [100, -400], RED);

  await seek(page, 1.5);
  await expectColor(page, "the GIF's second frame", [-200, 200], GREEN);
  await expectColor(page, "the half-typed text", [300, 100, 60], RED);
  await expectColor(page, "the rest of the text", [520, 100, 40], BLACK);

  await seek(page, 4);
  await expectColor(page, "the colour event's end", [-420, 280], BLUE);
  await expectColor(page, "the frame that an event picks", [-200, 200], BLUE);
  await expectColor(page, "the whole text", [520, 100, 40], RED);
  await expectColor(page, "the note, 300 px above its line", [-300, -100], BLUE);
  await expect(page.locator(".notices li")).toHaveCount(0);
});

test("what is missing or left out is said, and the chart still plays", async ({
  chartd,
  devices,
}) => {
  const files = {
    "extra.json": JSON.stringify({
      bpm: [{ time: [0, 0, 1], bpm: 60 }],
      effects: [{ start: [0, 0, 1], end: [1, 0, 1], shader: "/gone.fs" }],
    }),
  };
  const lines = [
    line({ Texture: "gone.png", notes: [note("tap", 50)], extended: { paintEvents: steady(5) } }),
  ];
  const id = await chartd.upload(packageOf(lines, { files }));
  const page = await devices.phone();
  await keepFrames(page);
  await page.addInitScript(() => {
    BaseAudioContext.prototype.decodeAudioData = () =>
      Promise.reject(new DOMException("", "EncodingError"));
  });
  await page.goto(`/#/practice/${id}`);
  await expect(page.locator(".notices li")).toHaveText([
    /music cannot be decoded.*music\.wav/,
    /textures.*gone\.png/,
    /paint events/,
    /effects and videos are skipped: gone\.fs/,
  ]);
  await button(page, "Start").tap();
  await expect(stage(page)).toHaveAttribute("data-phase", "playing");
  await expectColor(page, "the plain line", [0, 0], [254, 255, 169]);
});

test("a browser that cannot read the music gets it decoded by the server", async ({
  chartd,
  devices,
}) => {
  const id = await chartd.upload(packageOf([line()], { seconds: 5 }));
  const page = await devices.phone();
  await page.addInitScript(() => {
    const { decodeAudioData } = BaseAudioContext.prototype;
    BaseAudioContext.prototype.decodeAudioData = async function (bytes) {
      if (new TextDecoder().decode(bytes.slice(0, 4)) !== "fLaC")
        throw new DOMException("", "EncodingError");
      const sound = await decodeAudioData.call(this, bytes);
      document.title = `decoded ${sound.duration} s`;
      return sound;
    };
  });
  await page.goto(`/#/practice/${id}`);
  await expect(button(page, "Start")).toBeVisible();
  await expect(page).toHaveTitle("decoded 5 s");
  await expect(page.locator(".notices li")).toHaveCount(0);
});

test("the speed model can be switched to see the chart as in Phira", async ({
  chartd,
  devices,
}) => {
  // In cubic from 0 to 6 over 2 s, the floor gains 4 by RPE's rule and 6 by Phira's.
  const speedEvents = [event(0, 2, 0, 6, { easingType: 9 })];
  const id = await chartd.upload(
    packageOf([line({ notes: [note("tap", 2, { tint: BLUE })] }, { ...at(0, -400), speedEvents })]),
  );
  const page = await devices.phone();
  await keepFrames(page);
  await page.goto(`/#/practice/${id}`);
  await expect(button(page, "Start")).toBeVisible();
  await expectColor(page, "the note", [0, 80], BLUE);
  await button(page, "Settings").tap();
  await page.getByRole("combobox", { name: "Speed model" }).selectOption({ label: "As in Phira" });
  await expect.poll(async () => (await colorAt(page, 0, 320))[2]).toBeGreaterThan(200);
  await expectColor(page, "where the note was", [0, 80], [0, 0, 0]);
});

test("mirror and note size reach the picture at once, and a long title stays readable", async ({
  chartd,
  devices,
}) => {
  const lines = [line({ notes: [note("tap", 0.5, { positionX: 300, tint: BLUE })] }, at(0, -100))];
  const id = await chartd.upload(packageOf(lines, { meta: { name: "M".repeat(150) } }));
  const page = await devices.phone();
  await keepFrames(page);
  await page.goto(`/#/practice/${id}`);
  await expect(button(page, "Start")).toBeVisible();
  const BLACK = [0, 0, 0];
  await expectColor(page, "the note", [300, 200], BLUE);
  await expectColor(page, "the place beside it", [410, 200], BLACK);
  // Shrunk to fit, the letters would be 6 px high, and end below this.
  await expectColor(page, "the title's letters", [-600, -398, 6], [255, 255, 255]);

  await button(page, "Settings").tap();
  await page.getByRole("group", { name: "Mirror" }).getByRole("button", { name: "On" }).tap();
  for (let i = 0; i < 5; i++) await button(page, "Note size +").tap();
  await expect(button(page, "Note size +")).toBeDisabled();
  await expect.poll(async () => (await colorAt(page, -410, 200))[2]).toBeGreaterThan(200);
  await expectColor(page, "where the note was", [300, 200], BLACK);
});

test("large textures share one budget, no spent canvas is kept, and the shader has highp", async ({
  chartd,
  devices,
}) => {
  // Each is one pixel on a screen of 2048 × 2048, so together they would take 134 MB.
  const large = (shade: number) =>
    Buffer.from(gif([shade, 0, 0])).fill(Buffer.of(0, 8, 0, 8), 6, 10);
  const files = Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8].map((i) => [`${i}.gif`, large(i)]));
  const lines = Object.keys(files).map((Texture) => line({ Texture }, { alphaEvents: steady(0) }));
  const id = await chartd.upload(packageOf(lines, { files, seconds: 2 }));
  const page = await devices.phone();
  await page.goto("/");
  const seen = await page.evaluateHandle(() => {
    const seen = { canvases: [] as HTMLCanvasElement[], uploaded: [] as number[], shaders: "" };
    const spy = (
      owner: object,
      name: string,
      note: (self: never, last: never) => unknown,
    ): void => {
      const original = Reflect.get(owner, name);
      Reflect.set(owner, name, function (this: never, ...values: never[]) {
        note(this, values[values.length - 1]);
        return original.apply(this, values);
      });
    };
    const gl = WebGL2RenderingContext.prototype;
    spy(HTMLCanvasElement.prototype, "getContext", (canvas) => seen.canvases.push(canvas));
    spy(gl, "texImage2D", (_, { width, height }: ImageData) => seen.uploaded.push(width * height));
    spy(gl, "shaderSource", (_, source) => (seen.shaders += source));
    return seen;
  });
  const liveCanvases = () =>
    seen.evaluate(({ canvases }) => canvases.filter(({ width }) => width > 0).length);
  await page.getByRole("link", { name: "Practice" }).tap();
  await expect(stage(page)).toHaveAttribute("data-chart", id);

  const uploaded = await seen.evaluate(({ uploaded }) => uploaded.filter((pixels) => pixels > 2e6));
  expect(uploaded).toHaveLength(8);
  const total = uploaded.reduce((sum, pixels) => sum + pixels);
  expect(total).toBeLessThanOrEqual(24e6);
  expect(total).toBeGreaterThan(23e6);
  expect(await seen.evaluate(({ shaders }) => shaders)).toContain("precision highp float");
  expect(await liveCanvases()).toBe(1);
  await page.goBack();
  await expect.poll(liveCanvases).toBe(0);
});
