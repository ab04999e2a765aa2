import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { text } from "../../text/text";

/** The guest code in the page's address, or nothing. */
export const guestCode = (): string => new URLSearchParams(location.search).get("code") ?? "";

/** Opens the same screen again, with the code that is typed. */
export function GuestCodeForm(): VNode {
  const t = text.value;
  const [code, setCode] = useState(guestCode);
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const url = new URL(location.href);
    url.searchParams.set("code", code.trim());
    history.replaceState(history.state, "", url);
    location.reload();
  };
  return (
    <form class="row guest-code" onSubmit={onSubmit}>
      <input
        required
        aria-label={t.guestCode}
        placeholder={t.guestCode}
        autocapitalize="none"
        autocomplete="off"
        autocorrect="off"
        enterKeyHint="go"
        value={code}
        onInput={({ currentTarget }) => setCode(currentTarget.value)}
      />
      <button class="primary">{t.join}</button>
    </form>
  );
}
