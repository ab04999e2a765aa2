import type { VNode } from "preact";
import { address } from "../../api/http";
import { remembered } from "../../settings";
import { text } from "../../text/text";
import { room, server } from "../session";
import { type Address, addressesOf, choiceOf, isLoopback } from "./addresses";
import { NO_CHOICE, shownAddress } from "./addresses";

const choice = remembered("address", NO_CHOICE, { isValid: (stored) => stored !== null });

/** Such as "WLAN (Wi-Fi) · 192.168.1.20". */
function labelOf({ adapter: { name, kind }, hostname }: Address): string {
  if (name === "") return hostname;
  const kindName = text.value.adapterKinds[kind];
  const nameSaysKind = name.toLowerCase().includes(kindName.toLowerCase());
  return `${nameSaysKind ? name : `${name} (${kindName})`} · ${hostname}`;
}

function QrCode({ shown }: { shown: Address }): VNode {
  // The server ignores `of`. It makes the browser load the picture again when the address changes.
  const source = address("/api/v1/qr.svg", { url: shown.index, room: room.name, of: shown.url });
  return <img src={source} alt={text.value.qrCode} />;
}

/** The usual reasons why a phone cannot reach this system. */
function ConnectionHelp({ shown }: { shown: Address }): VNode {
  const t = text.value;
  const { port, protocol } = new URL(shown.url);
  const usualPort = protocol === "https:" ? "443" : "80";
  const checks = t.connectionChecks[server.value?.system ?? "linux"](port || usualPort);
  return (
    <section class="connection-help" aria-label={t.cannotConnect}>
      <h3>{t.cannotConnect}</h3>
      <ol>
        {checks.map((check) => (
          <li key={check}>{check}</li>
        ))}
      </ol>
    </section>
  );
}

/** The QR code that brings a phone in. A PC on several networks has an address on each. */
export function Invitation(): VNode {
  const t = text.value;
  const facts = server.value;
  const addresses = facts ? addressesOf(facts) : [];
  const shown = shownAddress(addresses, choice.value);
  return (
    <section class="card invitation">
      <h2>{t.scanToPlay}</h2>
      {shown && <QrCode shown={shown} />}
      {shown && <code>{shown.url}</code>}
      {shown && addresses.length > 1 && (
        <select
          aria-label={t.address}
          value={shown.url}
          onChange={({ currentTarget }) => {
            choice.value = choiceOf(addresses[currentTarget.selectedIndex]);
          }}
        >
          {addresses.map((option) => (
            <option key={option.url} value={option.url}>
              {labelOf(option)}
            </option>
          ))}
        </select>
      )}
      {(!shown || isLoopback(shown)) && <p class="caution">{t.noAddress}</p>}
      {shown?.adapter.kind === "virtual" && <p class="caution">{t.virtualAddress}</p>}
      {shown && !facts?.guest_seen && <ConnectionHelp shown={shown} />}
    </section>
  );
}
