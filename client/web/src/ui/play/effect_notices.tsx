import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Game } from "../../game/game";
import type { Omission } from "../../render/omission";
import { settings, showsEffects } from "../../settings";
import { text } from "../../text/text";
import { formatNames } from "../format";
import { showToast } from "../parts/toasts";

const SHADERS_EXPLAINED = 3;

function byReason(omissions: readonly Omission[]): Omission[][] {
  const reasons = new Set(omissions.map(({ reason }) => reason));
  return [...reasons].map((reason) => omissions.filter((omission) => omission.reason === reason));
}

/** Of omissions that have one reason. */
function sentenceOf(group: Omission[]): string {
  const [{ reason, limit = 0 }] = group;
  const names = new Set(group.map(({ name }) => name));
  return text.value.skipped[reason](formatNames([...names]), limit);
}

/** Who has turned off the effects and videos of the game's chart, if it has any. */
function turnedOffBy(game: Game): "device" | "player" | undefined {
  const { effects = [], videos = [] } = game.chart.value?.table.extra ?? {};
  if (showsEffects.value || effects.length + videos.length === 0) return undefined;
  return settings.effects.value === "auto" ? "device" : "player";
}

/** Whether a notice tells the player something that they have not chosen themselves. */
export const hasEffectNews = (game: Game): boolean =>
  game.omissions.value.length > 0 || turnedOffBy(game) === "device";

/** Tells of what fails in mid-song, when the menu and its notices are out of sight. */
export function useOmissionToasts(game: Game): void {
  const omissions = game.omissions.value;
  const told = useRef(new Set<string>());
  useEffect(() => {
    const keyOf = ({ reason, name }: Omission): string => `${reason} ${name}`;
    const [news] = byReason(omissions.filter((omission) => !told.current.has(keyOf(omission))));
    told.current = new Set(omissions.map(keyOf));
    const isInPlay = game.readout.isRunning.peek() && game.mode.peek() !== "idle";
    if (news && isInPlay) showToast(sentenceOf(news), "bad");
  }, [omissions]);
}

function CompilerMessages({ name, messages = [] }: Omission): VNode {
  return (
    <>
      {messages.map(({ line, text: message, code }, i) => (
        <p key={i} class="compiler">
          {line === undefined ? name : text.value.shaderLine(name, line)}: {message}
          {code && <code>{code}</code>}
        </p>
      ))}
    </>
  );
}

/** Items of the list of notices. The host also gets the compiler's messages. */
export function EffectNotices({ game, forHost }: { game: Game; forHost: boolean }): VNode {
  const t = text.value;
  const offBy = turnedOffBy(game);
  return (
    <>
      {offBy && (
        <li>
          {offBy === "device" ? t.effectsAreOffForMotion : t.effectsAreOff}{" "}
          <button onClick={() => (settings.effects.value = "on")}>{t.turnOn}</button>
        </li>
      )}
      {byReason(game.omissions.value).map((group) => (
        <li key={group[0].reason}>
          {sentenceOf(group)}
          {forHost &&
            group
              .slice(0, SHADERS_EXPLAINED)
              .map((omission) => <CompilerMessages key={omission.name} {...omission} />)}
        </li>
      ))}
    </>
  );
}
