import type { Page } from "@playwright/test";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Chartd } from "./support/chartd";
import { button, expect, test } from "./support/fixtures";
import { chartJson, line, note, packageFiles, packageOf, writeFolder } from "./support/packages";

const LINES = [line({ notes: [note("tap", 1)] })];
const filesOf = (name: string) => packageFiles(chartJson(LINES, { name }), 5);

const card = (desk: Page) => desk.getByRole("region", { name: /^(Chart sources|谱面来源)$/ });
const title = (desk: Page) => desk.getByRole("heading", { level: 1 });
const firstStep = (desk: Page) => desk.getByRole("heading", { name: "Get your charts from RPE" });

function installRpe(folder: string, chartName: string): void {
  writeFolder(folder, { "PhiEdit.exe": "", "Chartlist.txt": "" });
  writeFolder(join(folder, "Resources", "12345678"), filesOf(chartName));
}

/** Restarts chartd with a flag that watches a chart, and returns the chart's folder. */
async function watchByFlag(chartd: Chartd): Promise<string> {
  const folder = join(chartd.folder, "chart");
  writeFolder(folder, filesOf("Song"));
  await chartd.stop();
  await chartd.start("--watch", folder);
  return folder;
}

async function paste(desk: Page, text: string): Promise<void> {
  await card(desk).getByRole("textbox").fill(text);
  await card(desk).getByRole("textbox").press("Enter");
}

test.describe("at the PC", () => {
  test.use({ isAtThePc: true });

  test("a new charter is led to the RPE that was found, which stays watched", async ({
    chartd,
    devices,
  }) => {
    installRpe(join(chartd.folder, "桌面", "RPE 1.6"), "群青");
    const desk = await devices.desk();
    await desk.goto("/");
    await desk.getByRole("link", { name: "Get your charts from RPE" }).click();
    await expect(firstStep(desk)).toBeInViewport();
    const offer = desk.getByRole("listitem").filter({ hasText: /RPE is on this PC.*RPE 1\.6/ });
    await offer.getByRole("button", { name: "Use it" }).click();
    await expect(title(desk)).toHaveText("群青");
    await expect(card(desk)).toContainText(/Up to date.*桌面\/RPE 1\.6\/Resources/);
    await expect(firstStep(desk)).toHaveCount(0);
    await expect(offer).toHaveCount(0);

    await chartd.stop();
    await chartd.start();
    await desk.reload();
    await button(desk, "Stop watching this folder").click();
    await expect(firstStep(desk)).toBeVisible();
    await expect(offer).toBeVisible();
    await expect(title(desk)).toHaveText("群青");
  });

  test("the desk looks for RPE again when the host comes back to it", async ({
    chartd,
    devices,
  }) => {
    const desk = await devices.desk();
    await expect(card(desk)).toContainText("RPE was not found");
    installRpe(join(chartd.folder, "RPE"), "Song");
    await desk.evaluate(() => dispatchEvent(new Event("focus")));
    await expect(button(desk, "Use it")).toBeVisible();
  });

  test("a pasted path is watched, with or without quotes, and a wrong one says why", async ({
    chartd,
    devices,
  }) => {
    const desk = await devices.desk();
    await paste(desk, join(chartd.folder, "nowhere"));
    await expect(card(desk).getByRole("alert")).toContainText(/nowhere.*cannot be opened/);
    await button(desk, "中").click();
    await expect(card(desk).getByRole("alert")).toContainText(/无法打开文件夹.*nowhere/);
    await button(desk, "EN").click();

    for (const [name, quote] of [
      ["my <b>chart", '"'],
      ["第二张", ""],
    ]) {
      const folder = join(chartd.folder, name);
      writeFolder(folder, filesOf(name));
      await paste(desk, ` ${quote}${folder}${quote} `);
      await expect(title(desk)).toHaveText(name);
      await expect(card(desk).getByText(folder, { exact: true })).toBeVisible();
      await expect(card(desk).getByRole("textbox")).toHaveValue("");
      await expect(card(desk).getByRole("alert")).toHaveCount(0);
    }
  });

  test("a pasted address is followed, with or without http://", async ({ devices }) => {
    const bytes = packageOf(LINES, { seconds: 5, meta: { name: "From RPE" } });
    const rpe = createServer((_request, response) => response.end(bytes)).listen(0, "127.0.0.1");
    await once(rpe, "listening");
    const address = `127.0.0.1:${(rpe.address() as AddressInfo).port}/test.pez`;
    try {
      const desk = await devices.desk();
      for (const pasted of [`"http://${address}"`, address]) {
        await paste(desk, pasted);
        await expect(card(desk)).toContainText(`RPE's serverUp to datehttp://${address}`);
        await expect(title(desk)).toHaveText("From RPE");
        await button(desk, "Stop following this address").click();
        await expect(firstStep(desk)).toBeVisible();
      }
    } finally {
      rpe.closeAllConnections();
      rpe.close();
    }
  });

  test("a source's state is pushed, in either language, and an idle desk asks for nothing", async ({
    chartd,
    devices,
  }) => {
    const folder = await watchByFlag(chartd);
    const desk = await devices.desk();
    let pongs = 0;
    desk.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => (pongs += Number(payload.includes('"pong"')))),
    );
    await desk.reload();
    await expect(title(desk)).toHaveText("Song");
    await expect(card(desk)).toContainText("cannot be removed here");
    await expect(button(desk, "Stop watching this folder")).toHaveCount(0);
    await desk.waitForLoadState("networkidle");
    await expect.poll(() => pongs).toBeGreaterThan(40);

    const requests: string[] = [];
    desk.on("request", (request) => requests.push(request.url()));
    const pongsInFourSeconds = 16;
    const enough = pongs + pongsInFourSeconds;
    await expect.poll(() => pongs).toBeGreaterThan(enough);
    writeFileSync(join(folder, "chart.json"), '{"judgeLineList": [');
    const alert = card(desk).getByRole("alert");
    await expect(alert).toContainText(/last save has errors.*chart-syntax/);
    expect(requests).toEqual([]);

    await button(desk, "中").click();
    await expect(alert.locator(".findings")).toContainText(/chart-syntax.*\p{Script=Han}/u);
  });
});

test("a host on another device sees the sources, and why it cannot change them", async ({
  chartd,
  devices,
}) => {
  const folder = await watchByFlag(chartd);
  const desk = await devices.desk();
  await expect(card(desk)).toContainText(folder);
  await expect(card(desk)).toContainText("only in a browser on that PC");
  await expect(card(desk).locator("input, button")).toHaveCount(0);
});
