// Effects in the app: the timeline, the setting, and what is said when one fails.

import type { Page } from "@playwright/test";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { effect, extraJson, shaderOf } from "./support/effects";
import { button, expect, joinRoom, stage, test } from "./support/fixtures";
import { line, packageFiles, packageOf, zip } from "./support/packages";
import { BLUE, colorAt, expectColor, GREEN, keepFrames, RED, seek } from "./support/pixels";
import { CORPUS_DIR, HAS_CORPUS } from "./support/places";

const BLACK = [0, 0, 0];
const WHITE = [255, 255, 255];
/** Points of the canvas: where nothing is drawn, and on the pause sign. */
const EMPTY = [0, 200];
const PAUSE_SIGN = [-631, 390, 2];
const FILLS = {
  "red.fs": shaderOf("1.0, 0.0, 0.0"),
  "green.fs": shaderOf("0.0, 1.0, 0.0"),
  "blue.fs": shaderOf("0.0, 0.0, 1.0"),
};

const packageWith = (effects: object[], files = {}) =>
  packageOf([line()], { files: { ...extraJson({ effects }), ...FILLS, ...files } });

const notices = (page: Page) => page.locator(".notices li");

async function comesToShow(page: Page, color: number[]): Promise<void> {
  await expect.poll(() => colorAt(page, EMPTY[0], EMPTY[1])).toEqual(color);
}

/** Notes the arguments of each call of these methods of WebGL. Call it before the page loads. */
async function watchCalls(page: Page, names: string[]) {
  await page.addInitScript((names) => {
    const calls: Record<string, unknown[][]> = Object.fromEntries(names.map((name) => [name, []]));
    Object.assign(window, { calls });
    for (const name of names) {
      const original = Reflect.get(WebGL2RenderingContext.prototype, name);
      Reflect.set(
        WebGL2RenderingContext.prototype,
        name,
        function (this: never, ...given: never[]) {
          calls[name].push(given.filter((value) => typeof value === "number"));
          return original.apply(this, given);
        },
      );
    }
  }, names);
  /** The calls of one method since this was last asked. */
  return (name: string): Promise<number[][]> =>
    page.evaluate((name) => Reflect.get(window, "calls")[name].splice(0), name);
}

test("effects follow the room, and none is compiled once the chart has loaded", async ({
  chartd,
  devices,
}) => {
  const effects = [
    effect(10, 20, "/red.fs"),
    effect(20, 20.4, "/green.fs", {}, { global: true }),
    effect(20.4, 21, "/blue.fs"),
  ];
  await chartd.upload(packageWith(effects));
  const page = await devices.phone("Ann");
  await keepFrames(page);
  const callsOf = await watchCalls(page, ["compileShader", "drawArrays", "texStorage2D"]);
  await joinRoom(page);
  const showAt = async (position: number): Promise<void> => {
    await chartd.control({ action: "seek", position });
    await expect(stage(page)).toHaveAttribute("data-position", `${position}`);
  };
  expect(await callsOf("compileShader")).not.toEqual([]);
  await callsOf("drawArrays");
  await callsOf("texStorage2D");

  await showAt(9.99);
  await expectColor(page, "before the effect", EMPTY, BLACK);
  expect(await callsOf("drawArrays"), "passes of a frame with no effect").toEqual([]);
  await showAt(10);
  await expectColor(page, "under a local effect", EMPTY, RED);
  await expectColor(page, "the pause sign over it", PAUSE_SIGN, WHITE);
  await showAt(20);
  await expectColor(page, "the pause sign under a global effect", PAUSE_SIGN, GREEN);
  expect(await callsOf("texStorage2D"), "targets that were made late").toEqual([]);

  await chartd.control({ action: "loop", start: 20, end: 20.8 });
  await chartd.control({ action: "rate", rate: 0.5 });
  await chartd.control({ action: "play" });
  for (const color of [BLUE, GREEN]) {
    const shown = () => colorAt(page, EMPTY[0], EMPTY[1]);
    await expect.poll(shown, { intervals: [50] }).toEqual(color);
  }
  expect(await callsOf("compileShader")).toEqual([]);
});

test("a shader that does not compile is named, and the desk shows its line", async ({
  chartd,
  devices,
}) => {
  const broken = shaderOf("vec3(glow)", "/* two\nlines */ float start = time;\n// <b>");
  const effects = [effect(0, 9, "/blue.fs"), effect(0, 9, "/<i>glow.fs")];
  await chartd.upload(packageWith(effects, { "<i>glow.fs": broken }));
  const page = await devices.phone("Ann");
  await keepFrames(page);
  await page.goto("/#/room");
  await expect(notices(page)).toHaveText([
    "Shaders that do not compile here are skipped: <i>glow.fs",
  ]);
  await comesToShow(page, BLUE);
  const desk = await devices.desk();
  const message = desk.locator(".notices .compiler").first();
  await expect(message).toContainText("<i>glow.fs, line 11: 'glow' : undeclared identifier");
  await expect(message.locator("code")).toHaveText("gl_FragColor = vec4(vec3(glow), 1.0);");

  await chartd.upload(packageWith(effects, { "<i>glow.fs": FILLS["red.fs"] }));
  await comesToShow(page, RED);
  for (const screen of [page, desk]) await expect(notices(screen)).toHaveCount(0);
});

test("a shader that loses the context is turned off, and the game goes on", async ({
  chartd,
  devices,
}) => {
  const grey = effect(0, 60, "grayscale", { factor: 0 });
  const id = await chartd.upload(
    packageWith([effect(0, 50, "/red.fs"), effect(50, 60, "/blue.fs"), grey]),
  );
  const page = await devices.phone("Ann");
  await keepFrames(page);
  await page.goto(`/#/practice/${id}`);
  await button(page, "Start").tap();
  await expect(stage(page)).toHaveAttribute("data-phase", "playing");
  await comesToShow(page, RED);
  await page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
    canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
  });
  const notice = "The graphics failed while these shaders ran, so they are turned off: red.fs";
  await expect(page.locator(".toasts")).toHaveText(notice);
  await expect(stage(page)).toHaveAttribute("data-phase", "playing");
  await expectColor(page, "the pause sign", PAUSE_SIGN, WHITE);
  await expectColor(page, "where the shader was", EMPTY, BLACK);

  await page.keyboard.press("Space");
  await expect(notices(page)).toHaveText([notice]);
  await expectColor(page, "the line", [0, 0], [254, 255, 169]);
  await seek(page, 55);
  await expectColor(page, "another shader", EMPTY, BLUE);
});

test("under reduced motion effects start off, and the player's choice is kept", async ({
  chartd,
  devices,
}) => {
  const id = await chartd.upload(packageWith([effect(0, 9, "/red.fs")]));
  const page = await devices.phone("Ann", { reducedMotion: "reduce" });
  await keepFrames(page);
  await page.goto(`/#/practice/${id}`);
  await expect(notices(page)).toHaveText([/off, since this device asks for reduced motion/]);
  await expectColor(page, "the picture", EMPTY, BLACK);
  await button(page, "Turn on").tap();
  await comesToShow(page, RED);
  await page.reload();
  await expect(stage(page)).toHaveAttribute("data-chart", id);
  await comesToShow(page, RED);
  await expect(notices(page)).toHaveCount(0);

  await button(page, "Settings").tap();
  const setting = page.getByRole("group", { name: "Effects and videos" });
  await setting.getByRole("button", { name: "Off" }).tap();
  await comesToShow(page, BLACK);
  await expect(notices(page)).toHaveText([/effects and videos are turned off/]);
});

test("a browser with only WebGL 1 plays without effects, and says so", async ({
  chartd,
  devices,
}) => {
  const id = await chartd.upload(packageWith([effect(0, 9, "glitch")]));
  const page = await devices.phone("Ann");
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    Object.assign(HTMLCanvasElement.prototype, {
      getContext(this: HTMLCanvasElement, kind: string, options: object) {
        if (kind === "webgl2") return null;
        return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
      },
    });
  });
  await page.goto(`/#/practice/${id}`);
  await expect(notices(page)).toHaveText([/need WebGL 2.*glitch/]);
  await expectColor(page, "the line", [0, 0], [254, 255, 169]);
});

test("slow frames lower the effects' resolution, and a pause shows them in full", async ({
  chartd,
  devices,
}) => {
  const id = await chartd.upload(packageWith([effect(0, 60, "grayscale")]));
  const page = await devices.phone("Ann");
  // A pass takes as long as on a slow phone, whatever this machine has.
  await page.addInitScript(() => {
    const { drawArrays } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.drawArrays = function (...given) {
      for (const until = performance.now() + 120; performance.now() < until;);
      drawArrays.apply(this, given);
    };
  });
  const callsOf = await watchCalls(page, ["texStorage2D"]);
  const lastWidth = async () => (await callsOf("texStorage2D")).at(-1)?.[3];
  await page.goto(`/#/practice/${id}`);
  await expect.poll(lastWidth).toBe(540);
  await button(page, "Start").tap();
  await expect.poll(lastWidth).toBe(400);
  await page.keyboard.press("Space");
  await expect.poll(lastWidth).toBe(540);
});

for (const [name, positions, missing] of [
  ["extra-presets.json", [23, 24.7, 46, 80], []],
  ["extra-custom.json", [1.55, 45, 85, 207.5], [/skipped: Bloom\.fs$/]],
] as const) {
  const path = join(CORPUS_DIR, "../cases/real", name);
  test(`a charter's ${name} plays beside a real chart`, async ({ chartd, devices }) => {
    test.skip(!HAS_CORPUS || !existsSync(path), "no corpus");
    const chart = readFileSync(join(CORPUS_DIR, "charts/v130-layers.json"));
    const cover = readFileSync(join(CORPUS_DIR, "folders/56493618/56493618.png"));
    const files = { "cover.gif": cover, "extra.json": readFileSync(path) };
    const id = await chartd.upload(zip({ ...packageFiles(chart, 240), ...files }));
    const page = await devices.phone("Ann");
    await keepFrames(page);
    const callsOf = await watchCalls(page, ["drawArrays"]);
    await page.goto(`/#/practice/${id}`);
    await expect(button(page, "Start")).toBeVisible();
    await expect(notices(page)).toHaveText([...missing]);
    for (const position of positions) {
      await callsOf("drawArrays");
      await seek(page, position);
      expect(await callsOf("drawArrays"), `passes at ${position} s`).not.toEqual([]);
      const url = await page.locator("canvas").evaluate((it: HTMLCanvasElement) => it.toDataURL());
      writeFileSync(test.info().outputPath(`${position}.png`), url.split(",")[1], "base64");
    }
    await button(page, "Resume").tap();
    await expect(stage(page)).toHaveAttribute("data-phase", "playing");
  });
}
