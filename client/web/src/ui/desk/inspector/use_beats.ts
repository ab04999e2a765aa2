import { getBeats } from "../../../replay/attempts";
import type { Beats } from "../../../time/beats";
import { Answers, useFetched, useRefresh } from "../../use_fetched";

const RETRY_MS = 3000;
const known = new Answers<Beats | undefined>();

/** Nothing until they have arrived. */
export function useBeats(chart: string | undefined): Beats | undefined {
  const fetchBeats = async (): Promise<Beats | undefined> =>
    chart === undefined ? undefined : (known.get(chart) ?? getBeats(chart));
  const { value, failure, retry } = useFetched(chart ?? "", fetchBeats, [], known);
  useRefresh({ failure, retry }, RETRY_MS);
  return value;
}
