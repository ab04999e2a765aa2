import type { VNode } from "preact";
import type { Game } from "../../game/game";
import { settings } from "../../settings";
import { text } from "../../text/text";
import { formatNames } from "../format";
import { EffectNotices } from "./effect_notices";

/** All in which this play differs from what the chart asks for. */
export function Notices({ game, forHost = false }: { game: Game; forHost?: boolean }): VNode {
  const t = text.value;
  const { entry, music, table } = game.chart.value ?? {};
  const unusableFiles = [...(game.chart.value?.unusableFiles ?? [])];
  if (music?.isUnusable.value)
    unusableFiles.push({ kind: "music", name: entry?.music?.name ?? "" });
  const notices = (["music", "cover", "texture", "font", "hitsound"] as const).flatMap((kind) => {
    const names = unusableFiles.filter((file) => file.kind === kind).map((file) => file.name);
    return names.length > 0 ? [t.unusableFile[kind](formatNames(names))] : [];
  });
  if (table?.hasPaint) notices.push(t.paintLeftOut);
  if (game.cannotStretch.value) notices.push(t.cannotStretch);
  if (game.scores.gestures.value > 0) notices.push(t.systemGesture);
  const model = settings.speedModel.value;
  if (model !== "auto") notices.push(`${t.speedModel}: ${t.speedModels[model]}`);
  return (
    <ul class="notices">
      {notices.map((notice) => (
        <li key={notice}>{notice}</li>
      ))}
      <EffectNotices game={game} forHost={forHost} />
    </ul>
  );
}
