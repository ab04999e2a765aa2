import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { address } from "../../api/http";
import { text } from "../../text/text";
import { room, server } from "../session";

/** The QR code that brings a phone in. A machine on several networks has one for each. */
export function Invitation(): VNode {
  const t = text.value;
  const urls = server.value?.urls ?? [];
  const [chosen, setChosen] = useState(0);
  return (
    <section class="card invitation">
      <h2>{t.scanToPlay}</h2>
      {urls.length === 0 ? (
        <p class="note">{t.noAddress}</p>
      ) : (
        <img src={address("/api/v1/qr.svg", { url: chosen, room: room.name })} alt={t.qrCode} />
      )}
      {urls.length === 1 && <code>{urls[0]}</code>}
      {urls.length > 1 && (
        <select
          aria-label={t.address}
          onChange={({ currentTarget }) => setChosen(currentTarget.selectedIndex)}
        >
          {urls.map((url) => (
            <option key={url}>{url}</option>
          ))}
        </select>
      )}
    </section>
  );
}
