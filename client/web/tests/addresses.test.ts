import { expect, test } from "vitest";
import { type Adapter, addressesOf, choiceOf, isLoopback } from "../src/ui/desk/addresses";
import { NO_CHOICE, shownAddress } from "../src/ui/desk/addresses";

const WLAN: Adapter = { name: "WLAN", kind: "wifi" };
const CABLE: Adapter = { name: "以太网", kind: "ethernet" };
const NONE: Adapter = { name: "", kind: "other" };

function network(...entries: [host: string, adapter: Adapter][]) {
  const urls = entries.map(([host]) => `http://${host}:8080/`);
  return addressesOf({ urls, adapters: entries.map(([, adapter]) => adapter) });
}

const HOME = network(["192.168.1.20", WLAN], ["10.0.0.5", CABLE], ["localhost", NONE]);

test("the best address is shown until another is chosen", () => {
  expect(shownAddress(HOME, NO_CHOICE)).toBe(HOME[0]);
  expect(shownAddress(HOME, choiceOf(HOME[1]))).toBe(HOME[1]);
  expect(shownAddress([], NO_CHOICE)).toBeUndefined();
});

test("a choice follows its adapter to a new address, and else falls back to the best", () => {
  const renewed = network(["192.168.1.20", WLAN], ["10.0.0.6", CABLE]);
  expect(shownAddress(renewed, choiceOf(HOME[1]))).toBe(renewed[1]);
  const unplugged = network(["192.168.1.20", WLAN], ["example.org", NONE]);
  expect(shownAddress(unplugged, choiceOf(HOME[1]))).toBe(unplugged[0]);
  expect(shownAddress(unplugged, choiceOf(HOME[2]))).toBe(unplugged[0]);
});

test("choosing the best address means whichever is best", () => {
  const reordered = network(["10.0.0.5", CABLE], ["192.168.1.20", WLAN]);
  expect(shownAddress(reordered, choiceOf(HOME[0]))).toBe(reordered[0]);
});

test("loopback addresses are told from those that a phone can reach", () => {
  const hosts = ["localhost", "127.0.0.1", "[::1]", "10.127.0.1", "127.example.org"];
  const all = network(...hosts.map((host): [string, Adapter] => [host, NONE]));
  expect(all.map(isLoopback)).toEqual([true, true, true, false, false]);
});
