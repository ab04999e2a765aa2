import type { Page, WebSocketRoute } from "@playwright/test";
import type { Chartd } from "./support/chartd";
import { expect, test } from "./support/fixtures";

type Network = [host: string, name: string, kind: string][];

const WLAN: Network[number] = ["192.168.1.20", "WLAN", "wifi"];
const CABLE: Network[number] = ["10.0.0.5", "Ethernet 2", "ethernet"];
const HYPER_V: Network[number] = ["172.20.0.1", "vEthernet (WSL)", "virtual"];

const help = (desk: Page) => desk.getByRole("region", { name: "Phone cannot connect?" });
const shownUrl = (desk: Page) => desk.locator(".invitation code");

/**
 * A test cannot change this machine's adapters or system, so it edits them into the server's real
 * description. Returns a function that changes the network, and tells the desk as the server does.
 */
async function pretend(desk: Page, chartd: Chartd, system: string, network: Network) {
  let socket: WebSocketRoute | undefined;
  await desk.routeWebSocket(/\/ws\?/, (route) => {
    socket = route;
    route.connectToServer();
  });
  await desk.route("**/api/v1/server?*", async (route) => {
    const real = await chartd.json<object>("/api/v1/server");
    const urls = network.map(([host]) => `http://${host}:8080/`);
    const adapters = network.map(([, name, kind]) => ({ name, kind }));
    await route.fulfill({ json: { ...real, system, urls, adapters } });
  });
  await desk.reload();
  return async (changed: Network): Promise<void> => {
    await expect(desk.locator(".page-header .sync")).not.toHaveText("Reconnecting…");
    network = changed;
    socket?.send('{"type":"server"}');
  };
}

test("the host picks an address, which outlives a reload but not its adapter", async ({
  chartd,
  devices,
}) => {
  const desk = await devices.desk();
  const changeNetwork = await pretend(desk, chartd, "windows", [WLAN, CABLE, HYPER_V]);
  const code = desk.getByRole("img", { name: "QR code" });
  const picker = desk.getByRole("combobox", { name: "Address" });
  await expect(shownUrl(desk)).toHaveText("http://192.168.1.20:8080/");
  await expect(picker.getByRole("option")).toHaveText([
    "WLAN (Wi-Fi) · 192.168.1.20",
    "Ethernet 2 · 10.0.0.5",
    "vEthernet (WSL) (virtual) · 172.20.0.1",
  ]);
  await picker.selectOption({ index: 2 });
  await expect(desk.locator(".caution")).toContainText("VPN or virtual machine");

  await picker.selectOption({ index: 1 });
  await desk.reload();
  await expect(shownUrl(desk)).toHaveText("http://10.0.0.5:8080/");
  await expect(picker).toHaveValue("http://10.0.0.5:8080/");
  await expect(code).toHaveAttribute("src", /[?&]url=1&/);

  await changeNetwork([WLAN, HYPER_V]);
  await expect(shownUrl(desk)).toHaveText("http://192.168.1.20:8080/");
  await expect(code).toHaveAttribute("src", /[?&]url=0&/);

  const newCode = desk.waitForRequest("**/qr.svg?url=0&*");
  await changeNetwork([["192.168.7.9", "WLAN", "wifi"], HYPER_V]);
  await expect(shownUrl(desk)).toHaveText("http://192.168.7.9:8080/");
  await newCode;
});

for (const [system, causes] of Object.entries({
  windows: [/firewall asks/, /Public network/, /Guest and campus Wi-Fi/],
  wsl: [/WSL has a network of its own/, /TCP port 8080/, /Public network/, /Guest and campus/],
  linux: [/TCP port 8080/, /Guest and campus Wi-Fi/],
})) {
  test(`the reasons why a phone cannot connect are those of ${system}`, async ({
    chartd,
    devices,
  }) => {
    const desk = await devices.desk();
    await pretend(desk, chartd, system, [WLAN]);
    await expect(help(desk).getByRole("listitem")).toHaveText(causes);
  });
}

test.describe("at the PC", () => {
  test.use({ isAtThePc: true });

  test("the reasons go away once another device has connected", async ({ devices }) => {
    const desk = await devices.desk();
    await expect(help(desk)).toBeVisible();
    await expect(desk.locator(".caution")).toContainText("A phone cannot reach this address");
    // On loopback, only this header makes a browser another device.
    const extraHTTPHeaders = { "X-Forwarded-For": "192.0.2.7" };
    const phone = await devices.phone(undefined, { extraHTTPHeaders });
    await phone.goto("/");
    await expect(help(desk)).toHaveCount(0);
    await desk.reload();
    await expect(shownUrl(desk)).toBeVisible();
    await expect(help(desk)).toHaveCount(0);
  });
});
