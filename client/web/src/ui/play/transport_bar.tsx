import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Game } from "../../game/game";
import { clamp } from "../../math";
import { isLongEnough } from "../../room/playback_rules";
import { text } from "../../text/text";
import { formatTime } from "../format";
import { Choice } from "../parts/choice";
import { Icon } from "../parts/icon";

const RATES = [0.25, 0.5, 0.75, 1, 1.25];
/** A room takes 20 commands a second from one device. */
const SCRUB_INTERVAL_MS = 120;

function lengthOf(game: Game): number {
  return game.readout.segment.value.stop_at ?? game.chart.value?.music.sound.value?.duration ?? 0;
}

function SeekBar({ game, loopStart }: { game: Game; loopStart: number | undefined }): VNode {
  const [dragged, setDragged] = useState<number>();
  const lastSeek = useRef({ atMs: -Infinity, position: NaN });
  const { loop } = game.readout.segment.value;
  const length = lengthOf(game);
  const position = dragged ?? game.readout.position.value;
  const percent = (seconds: number): string =>
    `${length > 0 ? 100 * clamp(seconds / length, 0, 1) : 0}%`;

  const seek = (target: number, atMs: number): void => {
    if (target !== lastSeek.current.position)
      game.playback.control({ action: "seek", position: target });
    lastSeek.current = { atMs, position: target };
  };
  const from = loopStart ?? loop?.start;
  return (
    <div class="seek">
      <time>{formatTime(position, 2)}</time>
      <span class="track" style={{ "--passed": percent(position) }}>
        {from !== undefined && (
          <i
            style={{
              left: percent(from),
              width: percent(loopStart === undefined && loop ? loop.end - from : 0),
            }}
          />
        )}
        <input
          type="range"
          aria-label={text.value.position}
          min={0}
          max={length}
          step={0.01}
          value={position}
          onInput={({ currentTarget: { valueAsNumber }, timeStamp }) => {
            setDragged(valueAsNumber);
            if (timeStamp - lastSeek.current.atMs > SCRUB_INTERVAL_MS)
              seek(valueAsNumber, timeStamp);
          }}
          onChange={({ currentTarget, timeStamp }) => {
            seek(currentTarget.valueAsNumber, timeStamp);
            lastSeek.current.position = NaN;
            setDragged(undefined);
          }}
        />
      </span>
      <time>{formatTime(length)}</time>
    </div>
  );
}

interface Props {
  game: Game;
  disabled?: boolean;
  children?: ComponentChildren;
}

/** Seek, rate and loop. A loop takes two presses: one at its start, and one at its end. */
export function TransportBar({ game, disabled, children }: Props): VNode {
  const t = text.value;
  const loopStart = game.loopStart.value;
  const { rate, loop } = game.readout.segment.value;
  const { playback } = game;

  const onLoop = (): void => {
    const here = Math.max(game.readout.position.peek(), 0);
    game.loopStart.value = !loop && loopStart === undefined ? here : undefined;
    if (loop) return playback.control({ action: "loop", start: null, end: null });
    if (loopStart === undefined) return;
    const section = { start: Math.min(here, loopStart), end: Math.max(here, loopStart) };
    if (isLongEnough(section)) playback.control({ action: "loop", ...section });
  };
  const loopLabel = loop
    ? t.endLoop(formatTime(loop.start, 1), formatTime(loop.end, 1))
    : loopStart === undefined
      ? t.loopFromHere
      : t.loopToHere;
  return (
    <fieldset class="transport" disabled={disabled}>
      <SeekBar game={game} loopStart={loopStart} />
      <div class="row">
        {children}
        <Choice
          label={t.rate}
          options={RATES.includes(rate) ? RATES : [...RATES, rate].sort((a, b) => a - b)}
          value={rate}
          nameOf={(option) => `${option}×`}
          onChoose={(option) => playback.control({ action: "rate", rate: option })}
        />
        <button aria-pressed={!!loop || loopStart !== undefined} onClick={onLoop}>
          <Icon name="loop" /> {loopLabel}
        </button>
      </div>
    </fieldset>
  );
}
