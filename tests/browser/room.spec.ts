import type { Page } from "@playwright/test";
import { button, expect, joinRoom, stage, test } from "./support/fixtures";
import { line, note, packageOf } from "./support/packages";

const SONG = packageOf([line({ notes: [note("tap", 1)] })]);

/** The messages that the page's WebSockets get from now on. */
function messagesTo(page: Page): { type: string; code?: string }[] {
  const messages: { type: string }[] = [];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => messages.push(JSON.parse(`${payload}`))),
  );
  return messages;
}

/** Waits out the burst of 40 pongs and two seconds more, in which a status is due twice. */
async function waitForSteadyPongs(messages: { type: string }[]): Promise<void> {
  await expect
    .poll(() => messages.filter(({ type }) => type === "pong").length)
    .toBeGreaterThan(48);
}

test("a page follows a room that is removed and made again", async ({ chartd, devices }) => {
  await chartd.upload(SONG);
  const seek = (position: number) =>
    chartd.fetch("POST", "/api/v1/rooms/side/control", { action: "seek", position });
  await chartd.fetch("PUT", "/api/v1/rooms/side", {});
  for (const position of [10, 20, 30]) await seek(position);
  const page = await devices.phone();
  await page.goto("/?room=side#/room");
  await expect(stage(page)).toHaveAttribute("data-position", "30");

  await chartd.fetch("DELETE", "/api/v1/rooms/side");
  await expect(page.getByRole("alert")).toContainText("no such room");
  await chartd.fetch("PUT", "/api/v1/rooms/side", {});
  await expect(stage(page)).toHaveAttribute("data-position", "0");
  await seek(5);
  await expect(stage(page)).toHaveAttribute("data-position", "5");
});

test.describe("with room for one", () => {
  test.use({ flags: ["--max-room-members", "1"] });

  test("the second player is told that it is full, and nothing else", async ({
    chartd,
    devices,
  }) => {
    await chartd.upload(SONG);
    const first = await devices.phone("First");
    await joinRoom(first);
    await expect(first.getByRole("list", { name: "Players" })).toContainText("First");
    const second = await devices.phone("Second");
    const messages = messagesTo(second);
    await second.goto("/#/room");
    await button(second, "Ready").tap();
    await waitForSteadyPongs(messages);
    expect(messages.flatMap(({ code }) => code ?? [])).toEqual(["room-full"]);
    await expect(second.getByRole("alert")).toContainText("The room is full.");
  });
});

test("a duplicated tab leaves the first alone, and a reopened one is the same member", async ({
  chartd,
  devices,
}) => {
  await chartd.upload(SONG);
  const memberIds = async () => {
    const { members } = await chartd.json<{ members: { member: string }[] }>("/api/v1/rooms/main");
    return members.map(({ member }) => member);
  };
  const first = await devices.phone("Twin");
  const messages = messagesTo(first);
  await joinRoom(first);
  await expect(first.locator(".members .own")).toBeVisible();
  // A window that a page opens gets a copy of its sessionStorage, as a duplicated tab does.
  const opened = first.context().waitForEvent("page");
  await first.evaluate(() => void window.open(location.href));
  const second = await opened;
  for (const page of [first, second]) {
    await expect(page.locator(".members li")).toHaveCount(2);
    await expect(page.locator(".members .own")).toHaveCount(1);
    expect(await page.locator(".toasts").textContent()).toBe("");
  }
  await waitForSteadyPongs(messages);
  expect(messages.flatMap(({ code }) => code ?? [])).toEqual([]);

  const before = await memberIds();
  await second.close({ runBeforeUnload: true });
  await expect(first.locator(".members li")).toHaveCount(1);
  const reopened = await first.context().newPage();
  await reopened.goto("/#/room");
  await expect(reopened.locator(".members .own")).toBeVisible();
  expect(await memberIds()).toEqual(before);
});

test("one pong is not enough to be synced", async ({ chartd, devices }) => {
  await chartd.upload(SONG);
  const page = await devices.phone();
  await page.addInitScript(() => {
    const { send } = WebSocket.prototype;
    let pings = 0;
    WebSocket.prototype.send = function (text) {
      const isLost = `${text}`.includes('"ping"') && ++pings > 1 && document.title !== "mended";
      if (!isLost) send.call(this, text);
    };
  });
  await page.goto("/#/room");
  // The game draws its chart only once a pong has come.
  await expect(stage(page)).toHaveAttribute("data-chart", /./);
  expect(await page.locator("header .sync").textContent()).toMatch(/Syncing|Reconnecting/);
  await page.evaluate(() => (document.title = "mended"));
  await expect(page.locator("header .sync")).toHaveText(/^±[\d.]+ ms$/);
});
