import { useEffect, useMemo, useState } from "preact/hooks";
import type { Game } from "../../../game/game";
import { type Attempt, AttemptFinder, mostTelling } from "../../../replay/attempts";
import { type Passage, SURROUNDING_SECONDS } from "../../../replay/attempts";
import type { Place } from "../../place_link";
import { type Fetched, useFetched, useRefresh } from "../../use_fetched";
import type { ShownAttempt } from "./fingers";

const COLORS = ["#ff8ad8", "#7dffb0", "#ffa94d", "#b79cff", "#5ee9e0", "#f4f77a", "#ffffff"];
/** How much of the song is fetched at a time, once the picture has left its place. */
const ROAMING_SECONDS = 15;
/** The passage of a still picture reaches this far to each side. */
const STILL_SECONDS = 1;
const WAITING_REFRESH_MS = 3000;

export interface Person {
  id: string;
  name: string;
  color: string;
  /** The newest first. */
  attempts: Attempt[];
  attempt: Attempt;
}

export interface Replays {
  fetched: Fetched<Attempt[] | undefined>;
  people: Person[];
  /** Nothing while all are shown. */
  chosen: Person | undefined;
  shown: ShownAttempt[];
  choosePerson: (id: string | undefined) => void;
  chooseAttempt: (key: string) => void;
}

/** The place's own passage, and then whichever the picture is taken to. */
function usePassage(game: Game, place: Place): Passage {
  const own = useMemo(() => {
    const { position, end } = place;
    if (end !== undefined) return { start: position, end };
    return { start: position - STILL_SECONDS, end: position + STILL_SECONDS };
  }, [place]);
  const [roaming, setRoaming] = useState<{ from: Passage; passage: Passage }>();
  useEffect(() => {
    let passage: Passage | undefined;
    const covers = ({ start, end }: Passage, position: number): boolean =>
      position >= start - SURROUNDING_SECONDS && position <= end + SURROUNDING_SECONDS;
    return game.readout.position.subscribe((position) => {
      // The picture is still on its way to the place.
      if (!passage && !covers(own, position)) return;
      if (covers((passage ??= own), position)) return;
      passage = { start: position, end: position + ROAMING_SECONDS };
      setRoaming({ from: own, passage });
    });
  }, [own]);
  return roaming?.from === own ? roaming.passage : own;
}

/** Who has played the passage in the picture, and whose fingers are shown. */
export function useReplays(game: Game, place: Place, isOn: boolean): Replays {
  const finder = useMemo(() => new AttemptFinder(), []);
  const passage = usePassage(game, place);
  const find = async (): Promise<Attempt[] | undefined> =>
    isOn ? finder.find(place.chart, passage) : undefined;
  const fetched = useFetched(`${place.chart} ${isOn}`, find, [passage]);
  // Once there are some, a newer one would take the place of what is being watched.
  const isWaiting = fetched.value?.length === 0;
  useRefresh({ ...fetched, value: isWaiting ? fetched.value : undefined }, WAITING_REFRESH_MS);
  const [personId, choosePerson] = useState<string>();
  const [attemptKey, chooseAttempt] = useState<string>();
  useEffect(() => chooseAttempt(undefined), [place.position, place.end]);

  const all = fetched.value ?? [];
  const ids = [...new Set(all.map(({ person }) => person))].sort();
  const people = ids.map((id, index): Person => {
    const attempts = all.filter(({ person }) => person === id);
    const attempt = attempts.find(({ key }) => key === attemptKey) ?? mostTelling(attempts);
    return {
      id,
      name: attempts[0].player,
      color: COLORS[index % COLORS.length],
      attempts,
      attempt,
    };
  });
  const chosen = people.find(({ id }) => id === personId);
  return {
    fetched,
    people,
    chosen,
    shown: chosen ? [chosen] : people,
    choosePerson,
    chooseAttempt,
  };
}
