// Which of the server's addresses the QR code shows.

import type { ServerFacts } from "../../api/charts";

export type Adapter = NonNullable<ServerFacts["adapters"]>[number];

export interface Address {
  /** Its place in the server's `urls`, where the best comes first. */
  index: number;
  url: string;
  hostname: string;
  adapter: Adapter;
}

/** What the browser remembers of the host's choice. */
export interface AddressChoice {
  hostname: string;
  adapterName: string;
}

export const NO_CHOICE: AddressChoice = { hostname: "", adapterName: "" };

export function addressesOf({ urls, adapters }: Pick<ServerFacts, "urls" | "adapters">): Address[] {
  return urls.map((url, index) => ({
    index,
    url,
    hostname: new URL(url).hostname,
    adapter: adapters?.[index] ?? { name: "", kind: "other" },
  }));
}

/** Picking the best address is no choice, so that the QR code follows when another becomes best. */
export function choiceOf({ index, hostname, adapter }: Address): AddressChoice {
  return index === 0 ? NO_CHOICE : { hostname, adapterName: adapter.name };
}

/** The chosen address. If that is gone, its adapter's new one, and otherwise the best. */
export function shownAddress(addresses: Address[], choice: AddressChoice): Address | undefined {
  return (
    addresses.find(({ hostname }) => hostname === choice.hostname) ??
    addresses.find(({ adapter }) => adapter.name !== "" && adapter.name === choice.adapterName) ??
    addresses.at(0)
  );
}

/** Whether only the server's own PC can open the address. */
export function isLoopback({ hostname }: Address): boolean {
  return hostname === "localhost" || hostname === "[::1]" || /^127\.[\d.]+$/.test(hostname);
}
