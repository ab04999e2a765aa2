import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { addSource, findInstallations, type SourceName, sourceFromText } from "../../api/sources";
import { text } from "../../text/text";
import { Failure } from "../parts/failure";
import { Icon } from "../parts/icon";
import { server } from "../session";
import { useFetched } from "../use_fetched";
import { useRequest } from "../use_request";

/** Looks again when the sources change, and when the host comes back, perhaps from starting RPE. */
function useInstallations(sources: SourceName[]): SourceName[] | undefined {
  const known = JSON.stringify(sources.map(({ source }) => source));
  const { value, failure, retry } = useFetched("", findInstallations, [known]);
  useEffect(() => {
    window.addEventListener("focus", retry);
    return () => window.removeEventListener("focus", retry);
  }, []);
  // The form below still works, and tells of its own failures.
  return failure === undefined ? value : [];
}

/** Offers the RPE installations that the server finds, and takes a pasted folder or address. */
export function AddSource({ sources }: { sources: SourceName[] }): VNode {
  const t = text.value;
  const found = useInstallations(sources);
  const [pasted, setPasted] = useState("");
  const { send, isBusy, failure } = useRequest();
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    send(() => addSource(sourceFromText(pasted)).then(() => setPasted("")));
  };
  const isFirst = sources.length === 0;
  return (
    <>
      <ul class="found" aria-label={t.foundRpe}>
        {found?.map((installation) => (
          <li key={installation.source}>
            <span class="lines">
              <b>{t.foundRpe}</b>
              <code>{installation.source}</code>
            </span>
            <button
              class="primary"
              disabled={isBusy}
              onClick={() => send(() => addSource(installation))}
            >
              <Icon name="folder" /> {t.watchIt}
            </button>
          </li>
        ))}
      </ul>
      {isFirst && found?.length === 0 && <p class="note">{t.noRpeFound}</p>}
      <form class="add-source" onSubmit={onSubmit}>
        <input
          required
          spellcheck={false}
          autocomplete="off"
          aria-label={t.folderOrAddress}
          placeholder={t.folderOrAddress}
          value={pasted}
          onInput={({ currentTarget }) => setPasted(currentTarget.value)}
        />
        <button disabled={isBusy || pasted.trim() === ""}>{t.add}</button>
      </form>
      {failure !== undefined && <Failure failure={failure} />}
      {isFirst && <p class="note">{t.pasteHints[server.value?.system ?? "linux"]}</p>}
    </>
  );
}
