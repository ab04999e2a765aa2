import type { Page } from "@playwright/test";
import type { Chartd } from "./support/chartd";
import { button, expect, test } from "./support/fixtures";
import { OwnClock } from "./support/own_clock";
import { line, note, packageOf, steady } from "./support/packages";

const view = (desk: Page) => desk.getByRole("region", { name: "The desk's own view" });
const beatOf = (desk: Page) => view(desk).locator(".beat-now");
const faults = (desk: Page) => desk.getByRole("list", { name: "What was not Perfect" });

const roomTimeline = async (chartd: Chartd) =>
  (await chartd.json<{ timeline: object }>("/api/v1/rooms/main")).timeline;

/** The middle of something in the view, in px of the 1350 × 900 canvas. */
async function placeOf(desk: Page, selector: string): Promise<{ x: number; y: number }> {
  const [area, box] = await Promise.all(
    ["canvas", selector].map((one) =>
      view(desk)
        .locator(one)
        .evaluate((element) => element.getBoundingClientRect().toJSON() as DOMRect),
    ),
  );
  return {
    x: 1350 * ((box.x + box.width / 2 - area.x) / area.width - 0.5),
    y: 900 * (0.5 - (box.y + box.height / 2 - area.y) / area.height),
  };
}
/** Within 5 px. */
const near = (x: number, y: number) => ({ x: expect.closeTo(x, -1), y: expect.closeTo(y, -1) });

test("the desk replays two players on a later revision, after a restart", async ({
  chartd,
  devices,
}) => {
  const notes = [
    note("tap", 1),
    note("tap", 2, { positionX: -200 }),
    note("hold", 3, { until: 4 }),
    note("flick", 5),
    note("drag", 6),
  ];
  const played = await chartd.upload(packageOf([line({ notes })], { seconds: 8 }));
  const replays = async () =>
    (await chartd.json<{ replays: { device: string }[] }>(`/api/v1/charts/${played}/replays`))
      .replays;

  for (const [i, name] of ["Ann", "Bo"].entries()) {
    const page = await devices.phone(name);
    const hand = await OwnClock.install(page);
    await page.goto(`/#/practice/${played}`);
    await expect(page.getByText("Your touches are recorded")).toBeVisible();
    // Bo's replay does not get through before his page is reloaded.
    if (name === "Bo") await page.route("**/replays?*", (route) => route.abort());
    await hand.start();
    await hand.tap(name === "Ann" ? 1.12 : 1);
    await hand.tap(2, name === "Ann" ? 100 : -200);
    await hand.touch(3);
    await hand.liftAll(name === "Ann" ? 4 : 3.4);
    await hand.touch(4.95);
    if (name === "Ann") await hand.touch(5, 100);
    await hand.liftAll(6.1);
    await hand.at(8.1);
    if (name === "Bo") {
      await page.reload();
      await page.unrouteAll();
      await expect(page.getByRole("region", { name: "Results" })).toBeVisible();
      await hand.runUntil(5000);
    }
    await expect.poll(replays).toHaveLength(i + 1);
    const device = await page.evaluate(() => localStorage.getItem("chartd.device"));
    expect(JSON.stringify((await replays())[0].device)).toBe(device);
    await page.close();
  }

  await chartd.stop();
  await chartd.start();
  const shown = await chartd.upload(
    packageOf([line(), line({ notes })], { seconds: 8, meta: { offset: 500 } }),
  );
  const desk = await devices.desk();
  const before = await roomTimeline(chartd);
  await desk.goto(`/#/desk/${shown}?t=1.5&end=6.5&notes=1.1&replays=1`);
  await expect(faults(desk).getByRole("button")).toHaveText([
    /^Ann.*beat 1:0\/1 · tap.*Good \+120 ms$/,
    /^Ann.*beat 2:0\/1 · tap.*Miss: touched beside the note$/,
    /^Bo.*beat 3:0\/1 · hold.*Miss: let go too soon$/,
    /^Bo.*beat 5:0\/1 · flick.*Miss: touched, but did not swipe$/,
  ]);
  await expect(view(desk).locator(".stage")).toHaveAttribute("data-phase", "playing");

  await faults(desk).getByRole("button").nth(1).click();
  await expect(beatOf(desk)).toHaveText("beat 2:0/1");
  await expect(view(desk).locator("[data-player=Bo] .judgement")).toContainText("Perfect 0 ms");
  await expect(view(desk).locator("[data-player=Ann] .judgement")).toContainText("Miss");
  expect(await placeOf(desk, "[data-player=Ann] .finger rect")).toEqual(near(100, 0));
  expect(await placeOf(desk, "[data-player=Bo] .finger rect")).toEqual(near(-200, 0));
  expect(await placeOf(desk, ".ring")).toEqual(near(-200, 0));

  await button(desk, "Bo").click();
  await expect(view(desk).locator(".finger")).toHaveCount(1);
  await expect(faults(desk).getByRole("button")).toHaveCount(2);
  await button(desk, "Played on rev 1: show that").click();
  await expect(view(desk).locator(".stage")).toHaveAttribute("data-chart", played);
  expect(await roomTimeline(chartd)).toEqual(before);
});

test("a player who turns recording off sends results, and no replay", async ({
  chartd,
  devices,
}) => {
  const id = await chartd.upload(packageOf([line({ notes: [note("tap", 1)] })], { seconds: 2 }));
  const page = await devices.phone("Shy");
  const hand = await OwnClock.install(page);
  const posted: string[] = [];
  page.on("request", (request) => request.method() === "POST" && posted.push(request.url()));
  await page.goto(`/#/practice/${id}`);
  await button(page, "Turn off").tap();
  await page.reload();
  await expect(page.getByText("Your touches are not recorded")).toBeVisible();
  await hand.start();
  await hand.tap(1);
  await hand.at(2.1);
  // Posts go in order, so a replay would have gone before this.
  await button(page, "Menu").tap();
  await button(page, /Play again|Start/).tap();
  await hand.at(3);
  await button(page, "Mark this place").tap();
  await expect.poll(() => posted.at(-1)).toContain("/marks");
  expect(posted.map((url) => /(\w+)\?/.exec(url)?.[1])).toEqual(["results", "marks"]);
});

test("the inspector steps through a chart, and a link returns to the moment", async ({
  chartd,
  devices,
}) => {
  const notes = [note("tap", 4.5, { positionX: 300 })];
  const lines = [line(), line({ notes }, { moveYEvents: steady(-300) })];
  await chartd.upload(packageOf(lines, { seconds: 10, meta: { offset: 250 } }));
  const desk = await devices.desk();
  const before = await roomTimeline(chartd);
  await button(desk, "Line numbers").click();
  await expect(desk.locator(".line-numbers text")).toHaveText(["0", "1"]);

  await desk.keyboard.press("g");
  await desk.keyboard.type("3:1/2\n");
  await expect(beatOf(desk)).toHaveText("beat 3:1/2");
  await expect(view(desk).locator("time").first()).toHaveText("0:03.75");
  for (const [key, beat] of [
    ["ArrowRight", "4:0/1"],
    ["Period", "4.02"],
    ["Comma", "4:0/1"],
    ["Shift+ArrowLeft", "3:3/4"],
    ["ArrowLeft", "3:0/1"],
  ]) {
    await desk.keyboard.press(key);
    await expect(beatOf(desk), key).toHaveText(`beat ${beat}`);
  }
  expect(await placeOf(desk, ".line-numbers g:last-child")).toEqual(near(0, -300));
  await expect(desk).toHaveURL(/\?t=3.25$/);
  await desk.reload();
  await expect(beatOf(desk)).toHaveText("beat 3:0/1");

  await desk.goto("/#/desk/current?beat=4:1/2&notes=1");
  await expect(beatOf(desk)).toHaveText("beat 4:1/2");
  expect(await placeOf(desk, ".ring")).toEqual(near(300, -300));
  await expect(view(desk).locator(".stage")).toHaveAttribute("data-combo", "0");
  await desk.keyboard.press("Space");
  await expect(view(desk).locator(".stage")).toHaveAttribute("data-combo", "1");

  await button(desk, "Back to the room").click();
  await expect(button(desk, "Start together")).toBeVisible();
  await desk.keyboard.press("Period");
  await expect(view(desk)).toBeVisible();
  await desk.goBack();
  await expect(view(desk)).toBeHidden();
  expect(await roomTimeline(chartd)).toEqual(before);

  await desk.goto(`/#/desk/${"0".repeat(64)}?t=1`);
  await expect(view(desk)).toContainText("This chart is not in the library");
  await desk.keyboard.press("Escape");
  await expect(view(desk)).toBeHidden();
});
