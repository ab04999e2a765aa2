import type { VNode } from "preact";
import { chartPath } from "../../api/charts";
import { address } from "../../api/http";
import { text } from "../../text/text";
import { Icon } from "../parts/icon";

const FILES = { phiraReady: "phira.pez", original: "package.pez" };

function PackageLinks({ id, kind }: { id: string; kind: keyof typeof FILES }): VNode {
  const t = text.value;
  const source = address(`${chartPath(id)}/${FILES[kind]}`);
  const isAdvised = kind === "phiraReady";
  return (
    <div class={isAdvised ? "package advised" : "package"} role="group" aria-label={t[kind]}>
      <p>
        <b>{t[kind]}</b> <small>{t.packageHints[kind]}</small>
      </p>
      <a class="button" href={source} download>
        <Icon name="download" /> {t.download}
      </a>
      <a class="button" href={`phira://import?src=${encodeURIComponent(source)}`}>
        <Icon name="open" /> {t.openInPhira}
      </a>
    </div>
  );
}

/** The ways to take a chart elsewhere. The one that most people want comes first. */
export function Downloads({ id }: { id: string }): VNode {
  return (
    <div class="packages">
      <PackageLinks id={id} kind="phiraReady" />
      <PackageLinks id={id} kind="original" />
      <p class="note">{text.value.needsPhira}</p>
    </div>
  );
}
