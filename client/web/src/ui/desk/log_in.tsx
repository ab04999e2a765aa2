import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { text } from "../../text/text";
import { Failure } from "../parts/failure";
import { Icon } from "../parts/icon";
import { logIn } from "../session";
import { useRequest } from "../use_request";

export function LogIn(): VNode {
  const t = text.value;
  const [token, setToken] = useState("");
  const { send, failure } = useRequest();
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    send(() => logIn(token.trim()));
  };
  return (
    <form class="card log-in" onSubmit={onSubmit}>
      <h2>
        <Icon name="desk" /> {t.desk}
      </h2>
      <p class="note">{t.deskNeedsToken}</p>
      <div class="row">
        <input
          type="password"
          required
          aria-label={t.token}
          placeholder={t.token}
          onInput={({ currentTarget }) => setToken(currentTarget.value)}
        />
        <button class="primary">{t.logIn}</button>
      </div>
      {failure !== undefined && <Failure failure={failure} />}
    </form>
  );
}
