import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Game } from "../../../game/game";
import type { Size } from "../../../scene/play_area";
import { Scene } from "../../../scene/scene";
import { settings } from "../../../settings";
import { CANVAS_HEIGHT, CANVAS_WIDTH, type Table } from "../../../table/table";
import type { Place } from "../../place_link";
import { Fingers, type ShownAttempt } from "./fingers";
import { LineNumbers, showsLineNumbers } from "./line_numbers";
import { ringedNotes, Rings } from "./rings";

interface Props {
  game: Game;
  /** It must be a place of the game's chart. */
  place?: Place;
  shown?: readonly ShownAttempt[];
}

function Marks({
  game,
  place,
  shown = [],
  table,
  size,
}: Props & { table: Table; size: Size }): VNode {
  // The game's own scene takes a new size only with its next frame.
  const scene = useMemo(() => new Scene(table), [table]);
  const notes = useMemo(() => (place ? ringedNotes(table, place) : []), [table, place]);
  scene.stretch(size.width / CANVAS_WIDTH, size.height / CANVAS_HEIGHT);
  scene.setMirrored(settings.mirror.value);
  scene.noteSize = settings.noteSize.value;
  const position = game.readout.position.value;
  const drawing = { ...size, scene, position, time: position - table.offsetSeconds };
  return (
    <g transform={`translate(${size.width / 2} ${size.height / 2})`}>
      <Rings drawing={drawing} notes={notes} withStrips={shown.length > 0} />
      <LineNumbers drawing={drawing} chosen={place?.line} />
      <Fingers drawing={drawing} shown={shown} />
    </g>
  );
}

/** Line numbers, rings and fingers, exactly over a stage's play area. */
export function ChartOverlay(props: Props): VNode {
  const root = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const resizes = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: contentRect.width, height: contentRect.height }),
    );
    if (root.current) resizes.observe(root.current);
    return () => resizes.disconnect();
  }, []);
  const table = props.game.chart.value?.table;
  const hasMarks = props.place !== undefined || showsLineNumbers.value;
  return (
    <div class="chart-overlay" ref={root}>
      {table && hasMarks && size.width > 0 && (
        <svg aria-hidden="true">
          <Marks {...props} table={table} size={size} />
        </svg>
      )}
    </div>
  );
}
