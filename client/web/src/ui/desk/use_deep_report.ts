import { type ChartEntry, chartPath, type Report } from "../../api/charts";
import { getJson } from "../../api/http";
import { settings } from "../../settings";
import { Answers, type Fetched, useFetched } from "../use_fetched";

const deepReports = new Answers<Report>();

/** The report that has the timing. The server starts on it after a publish, and may need a moment. */
export function useDeepReport({ id }: ChartEntry): Fetched<Report> {
  const getReport = (): Promise<Report> => getJson(`${chartPath(id)}/report`, { deep: 1 });
  return useFetched(id, getReport, [settings.language.value], deepReports);
}
