import type { Page } from "@playwright/test";
import { TOKEN } from "./support/chartd";
import { button, expect, stage, test } from "./support/fixtures";
import { event, line, note, packageOf } from "./support/packages";

async function drop(page: Page, name: string, bytes: Uint8Array): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      return transfer;
    },
    [name, Buffer.from(bytes).toString("base64")],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

test("a dropped package is checked, and a finding plays from just before its place", async ({
  chartd,
  devices,
}) => {
  const desk = await devices.desk();
  expect(desk.url()).not.toContain(TOKEN);
  await expect
    .poll(() =>
      desk
        .getByRole("img", { name: "QR code" })
        .evaluate((img: HTMLImageElement) => img.naturalWidth),
    )
    .toBeGreaterThan(0);

  const speedEvents = [event(0, 45, 5), event(40, 50, 8)];
  await drop(
    desk,
    "good.pez",
    packageOf([line({ notes: [note("tap", 55)] }, { speedEvents })], { meta: { offset: 500 } }),
  );
  await expect(desk.getByText("good.pez is now the current chart.")).toBeVisible();
  await expect(stage(desk)).toHaveAttribute("data-chart", /./);

  await drop(desk, "bad.pez", packageOf([], { files: { "chart.json": '{"judgeLineList": [' } }));
  await expect(desk.getByRole("alert")).toContainText(/bad\.pez has errors.*chart-syntax/);
  await expect(desk.getByRole("alert")).toBeInViewport();
  await expect(desk.getByRole("heading", { level: 1 })).toHaveText("Test");

  const download = desk.waitForEvent("download");
  await desk.getByRole("tabpanel").getByRole("link", { name: "Phira-ready" }).click();
  expect((await download).suggestedFilename()).toBe("Test-r1-phira.pez");

  await desk
    .getByRole("listitem")
    .filter({ hasText: "event-overlap" })
    .getByRole("button", { name: /^Play for the room/ })
    .click();
  await expect(stage(desk)).toHaveAttribute("data-phase", "playing");
  const room = await chartd.json<{ timeline: { segments: object[] } }>("/api/v1/rooms/main");
  expect(room.timeline.segments.at(-1)).toMatchObject({ position: 38.5, paused: false });

  await desk.getByRole("tab", { name: "Speed and floor" }).click();
  await expect(desk.locator("figcaption")).toHaveText(["Speed 0 … 8", "Floor 0 … 356"]);

  await desk.getByRole("tab", { name: "Library" }).click();
  desk.once("dialog", (dialog) => void dialog.accept());
  await button(desk, "Delete").click();
  await expect(desk.getByRole("heading", { level: 1 })).toHaveText("No chart yet");
});

test("a guest gets the desk only for the token", async ({ devices }) => {
  const page = await devices.phone();
  await page.goto("/#/desk");
  await page.getByLabel("Token").fill("a guess");
  await button(page, "Open the desk").tap();
  await expect(page.getByRole("alert")).toContainText("not the host's token");
  await page.getByLabel("Token").fill(TOKEN);
  await button(page, "Open the desk").tap();
  await expect(page.getByText("Scan to play")).toBeVisible();
});

test("the desk of a side room invites to that room", async ({ chartd, devices }) => {
  await chartd.fetch("PUT", "/api/v1/rooms/side");
  const desk = await devices.desk();
  await desk.goto("/?room=side#/desk");
  await expect(desk.locator(".invitation code")).toHaveText(/\/\?room=side$/);
  const shown = await desk.getByRole("img", { name: "QR code" }).getAttribute("src");
  const codeAt = async (path: string) => (await chartd.fetch("GET", path)).text();
  const { pathname, search } = new URL(shown ?? "");
  expect(await codeAt(pathname + search)).not.toEqual(await codeAt("/api/v1/qr.svg"));
});

test("a crowd is listed in part, with a count of the rest", async ({ devices }) => {
  const desk = await devices.desk();
  await desk.evaluate(() => {
    for (let i = 0; i < 99; i++) {
      const socket = new WebSocket(`ws://${location.host}/api/v1/rooms/main/ws`);
      socket.onopen = () => socket.send('{"type":"hello"}');
      setInterval(() => socket.readyState === 1 && socket.send('{"type":"status"}'), 1000);
    }
  });
  await expect(desk.getByRole("list", { name: "Players" })).toContainText(/and 7[45] more$/);
});
