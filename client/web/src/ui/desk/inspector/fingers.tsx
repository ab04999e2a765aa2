import type { VNode } from "preact";
import type { Attempt } from "../../../replay/attempts";
import type { Judgement } from "../../../replay/performance";
import { pointAt, type Stroke } from "../../../replay/strokes";
import type { Point } from "../../../scene/scene";
import { CANVAS_HEIGHT } from "../../../table/table";
import { text } from "../../../text/text";
import { formatSigned } from "../../format";
import { type Drawing, inside, moveTo } from "./drawing";

// In chart seconds, so that they slow down and freeze with the picture.
const TRAIL_SECONDS = 0.2;
const FADE_SECONDS = 0.25;
/** From the end of a piece to the next one's start is about a frame. */
const PIECE_GAP_SECONDS = 0.02;
const LABEL_SECONDS = { perfect: 0.3, good: 0.7, bad: 1, miss: 1 };
/** A still picture stands a hair before its moment. */
const AHEAD_SECONDS = 0.001;

// In px of the canvas.
const FINGER_RADIUS = 42;
const KEY_SPACING = 100;
// In CSS px.
const LABEL_HEIGHT = 17;
const LABEL_MARGIN = { x: 50, y: 10 };

/** An attempt that is on screen, in its player's colour. */
export interface ShownAttempt {
  attempt: Attempt;
  color: string;
}

const onScreen = ({ scene }: Drawing, { x, y }: Point): Point => ({
  x: x * scene.xSign * scene.scaleX,
  y: y * scene.scaleY,
});

interface FingerProps {
  drawing: Drawing;
  stroke: Stroke;
  /** Of the revision that was played. */
  time: number;
}

/** A key has no place, and shows as a square at the bottom. */
function Finger({ drawing, stroke, time }: FingerProps): VNode {
  const { start, end, finger, landing, times, points } = stroke;
  const radius = FINGER_RADIUS * drawing.scene.scaleX;
  const point = pointAt(stroke, Math.min(time, end));
  const keyPlace = { x: KEY_SPACING * finger, y: KEY_SPACING - CANVAS_HEIGHT / 2 };
  const place = onScreen(drawing, point ?? keyPlace);
  const trail = points.filter((_, i) => times[i] > time - TRAIL_SECONDS && times[i] <= time);
  const path = [...trail.map((past) => onScreen(drawing, past)), place];
  const age = (time - start) / FADE_SECONDS;
  const faded = stroke.isLifted ? Math.max(time - end, 0) / FADE_SECONDS : 0;
  return (
    <g class={faded > 0 ? "finger lifted" : "finger"} opacity={1 - faded}>
      <polyline points={path.map(({ x, y }) => `${x},${-y}`).join(" ")} />
      <g transform={moveTo(place)}>
        <rect
          x={-radius}
          y={-radius}
          width={2 * radius}
          height={2 * radius}
          rx={point ? radius : 0}
        />
        {landing !== "earlier" && age < 1 && <circle r={radius * (1 + age)} opacity={1 - age} />}
      </g>
    </g>
  );
}

/** Such as "Good −112 ms". */
export function gradeWithError({ grade, error }: Judgement): string {
  const name = text.value.grades[grade];
  return grade === "miss" || error === undefined
    ? name
    : `${name} ${formatSigned(1000 * error)} ms`;
}

interface PlayerProps {
  drawing: Drawing;
  attempt: Attempt;
}

const playedTime = ({ drawing, attempt }: PlayerProps): number =>
  attempt.timeAt(drawing.position) + AHEAD_SECONDS;

function Hand(props: PlayerProps): VNode {
  const { drawing, attempt } = props;
  const time = playedTime(props);
  const isDown = ({ start, end, isLifted }: Stroke): boolean =>
    start <= time && time < end + (isLifted ? FADE_SECONDS : PIECE_GAP_SECONDS);
  return (
    <>
      {attempt.strokes.filter(isDown).map((stroke) => (
        <Finger
          key={`${stroke.finger} ${stroke.start}`}
          drawing={drawing}
          stroke={stroke}
          time={time}
        />
      ))}
    </>
  );
}

/** Each note's judgement beside its line, in the player's own `row` of `rows`. */
function Judgements(props: PlayerProps & { row: number; rows: number }): VNode {
  const { drawing, attempt, row, rows } = props;
  const time = playedTime(props);
  const fresh = attempt.judgements
    .filter(({ shownAt, grade }) => shownAt <= time && time < shownAt + LABEL_SECONDS[grade])
    .sort((a, b) => b.shownAt - a.shownAt)
    .map((judgement) => ({ judgement, ...onScreen(drawing, judgement.point) }));
  return (
    <>
      {fresh.map(({ judgement, x, y }, i) => {
        // An older label makes way for the newer ones at the same place.
        const newer = fresh.slice(0, i).filter((one) => Math.abs(one.x - x) < 2 * LABEL_MARGIN.x);
        const away = LABEL_HEIGHT * (2 + row + newer.length * rows);
        const place = inside(drawing, { x, y: y > 0 ? y - away : y + away }, LABEL_MARGIN);
        return (
          <text
            key={judgement.note.id}
            class={`judgement ${judgement.grade}`}
            transform={moveTo(place)}
          >
            <tspan class="dot">● </tspan>
            {gradeWithError(judgement)}
          </text>
        );
      })}
    </>
  );
}

interface Props {
  drawing: Drawing;
  shown: readonly ShownAttempt[];
}

/** The players' fingers, and over them their judgements. */
export function Fingers({ drawing, shown }: Props): VNode {
  const layer = (draw: (attempt: Attempt, row: number) => VNode): VNode[] =>
    shown.map(({ attempt, color }, row) => (
      <g key={attempt.key} style={{ color }} data-player={attempt.player}>
        {draw(attempt, row)}
      </g>
    ));
  return (
    <>
      <g>
        {layer((attempt) => (
          <Hand drawing={drawing} attempt={attempt} />
        ))}
      </g>
      <g>
        {layer((attempt, row) => (
          <Judgements drawing={drawing} attempt={attempt} row={row} rows={shown.length} />
        ))}
      </g>
    </>
  );
}
