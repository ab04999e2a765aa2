import type { Page } from "@playwright/test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { button, expect, joinRoom, stage, test } from "./support/fixtures";
import { chartJson, line, note, packageFiles, writeFolder } from "./support/packages";

const chartWith = (positionX: number) =>
  chartJson([line({ notes: [note("tap", 21, { positionX })] })]);

async function expectRevision(pages: Page[], revision: number): Promise<void> {
  for (const page of pages)
    await expect(page.locator("header .revision")).toHaveText(`rev ${revision}`);
}

test("a save in a watched folder reaches two phones in place, without the music", async ({
  chartd,
  devices,
}) => {
  const folder = join(chartd.folder, "chart");
  const save = (chart: string) => writeFileSync(join(folder, "chart.json"), chart);
  writeFolder(folder, packageFiles(chartWith(0), 60));
  await chartd.stop();
  await chartd.start("--watch", folder);

  const phones = [await devices.phone(), await devices.phone()];
  const fileRequests: string[] = [];
  for (const phone of phones) {
    phone.on(
      "request",
      (request) => /\/(blobs|sounds)\//.test(request.url()) && fileRequests.push(request.url()),
    );
    await joinRoom(phone);
  }
  await expectRevision(phones, 1);
  await chartd.control({ action: "seek", position: 20.5 });
  await chartd.control({ action: "rate", rate: 0.5 });
  await chartd.control({ action: "loop", start: 20, end: 50 });
  const { music } = await chartd.json<{ music: { sha256: string } }>("/api/v1/charts/current");
  const musicRequests = () => fileRequests.filter((url) => url.includes(music.sha256));
  expect(musicRequests()).toHaveLength(2);

  save(chartWith(300));
  await expectRevision(phones, 2);
  for (const phone of phones) {
    await expect(stage(phone)).toHaveAttribute("data-position", "20.5");
    await expect(button(phone, "0.5×")).toHaveAttribute("aria-pressed", "true");
    await expect(button(phone, /^End loop/)).toBeVisible();
  }
  expect(musicRequests()).toHaveLength(2);

  const [phone] = phones;
  await phones[1].close();
  const desk = await devices.desk();
  await test.step("the desk shows what changed", async () => {
    await desk.getByRole("tab", { name: "Revisions" }).click();
    await expect(desk.getByRole("region", { name: "Changes" })).toContainText(
      /note.*Line 0 · beat 21.*positionX 0 → 300/,
    );
  });

  await test.step("a broken save is explained, and the good revision stays", async () => {
    save(chartWith(1).slice(0, 200));
    await expect(desk.getByRole("alert")).toContainText(/last save has errors.*chart-syntax/);
    await expectRevision([phone, desk], 2);
  });

  await test.step("a running room waits for the host, if the host chooses so", async () => {
    await button(desk, "By hand").click();
    await expect(button(desk, "By hand")).toHaveAttribute("aria-pressed", "true");
    await chartd.control({ action: "play" });
    await expect(desk.getByRole("list", { name: "Players" })).toContainText("Playing");
    save(chartWith(-300));
    await expect(button(desk, "Load the new revision")).toBeVisible();
    await expect(desk.getByRole("alert")).toHaveCount(0);
    await expectRevision([desk], 2);
    await button(desk, "Load the new revision").click();
    const { id } = await chartd.json<{ id: string }>("/api/v1/charts/current");
    await expect(stage(phone)).toHaveAttribute("data-chart", id);
    await expect(stage(phone)).toHaveAttribute("data-phase", "playing");
    await chartd.control({ action: "pause" });
  });

  await test.step("the host pins an earlier revision, and goes back to it", async () => {
    await button(desk, "At once").click();
    const first = desk.getByRole("list", { name: "Revisions" }).getByRole("listitem").last();
    await first.getByRole("button", { name: /^Pin/ }).click();
    await expect(first.getByRole("button", { name: /^Pin/ })).toHaveAttribute(
      "aria-pressed",
      "true",
    );
    await first.getByRole("button", { name: "Go to this revision" }).click();
    await expectRevision([phone, desk], 1);
  });
  expect(musicRequests()).toHaveLength(2);
});
