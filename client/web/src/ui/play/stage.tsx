import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Game } from "../../game/game";
import { CoverGlow } from "../parts/cover";

function Countdown({ game: { readout } }: { game: Game }): VNode | null {
  const seconds = readout.countdown.value;
  if (readout.phase.value !== "counting") return null;
  return (
    <p key={seconds} class="countdown" role="timer">
      {seconds}
    </p>
  );
}

interface Props {
  game: Game;
  takesInput: boolean;
  children?: ComponentChildren;
}

/** Runs a game for as long as it is on the page. `children` lie over the picture. */
export function Stage({ game, takesInput, children }: Props): VNode {
  const root = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (field.current && canvas.current) game.start(field.current, canvas.current, takesInput);
    return () => game.stop();
  }, [game]);
  // What the canvas shows, for tests to read. It changes each frame, so it bypasses rendering.
  useSignalEffect(() => {
    const { phase, position, step, score, combo } = game.readout;
    for (const [name, { value }] of Object.entries({ phase, position, step, score, combo })) {
      root.current?.setAttribute(`data-${name}`, `${value}`);
    }
  });
  const entry = game.chart.value?.entry;
  return (
    <div class="stage" data-chart={entry?.id} ref={root}>
      {entry && <CoverGlow entry={entry} />}
      <div class="field" ref={field}>
        <canvas ref={canvas} hidden={!entry} />
      </div>
      <Countdown game={game} />
      {children}
    </div>
  );
}
