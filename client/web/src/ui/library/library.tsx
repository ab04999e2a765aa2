import type { VNode } from "preact";
import { type ChartEntry, getChart, getCurrentId } from "../../api/charts";
import { ApiFailure } from "../../api/http";
import { text } from "../../text/text";
import { Emblem } from "../parts/emblem";
import { Failure } from "../parts/failure";
import { Icon } from "../parts/icon";
import { PageHeader } from "../parts/page_header";
import { links } from "../route";
import { needsSource, room, server } from "../session";
import { Answers, useFetched } from "../use_fetched";
import { ChartList, ListState } from "./chart_list";
import { Featured } from "./featured";

const isMissing = (failure: unknown): boolean =>
  failure instanceof ApiFailure && failure.status === 404;

type FeaturedChart = { entry: ChartEntry; isCurrent: boolean } | null;

const listState = new ListState("library");
const featuredCharts = new Answers<FeaturedChart>();

/** Null if no chart is chosen, and none is current. */
async function getFeatured(chosen: string | undefined): Promise<FeaturedChart> {
  if (chosen) {
    const [entry, currentId] = await Promise.all([getChart(chosen), getCurrentId()]);
    return { entry, isCurrent: entry.id === currentId };
  }
  try {
    return { entry: await getChart("current"), isCurrent: true };
  } catch (failure) {
    if (isMissing(failure)) return null;
    throw failure;
  }
}

function EmptyLibrary(): VNode {
  const t = text.value;
  const canUpload = server.value?.can_upload;
  const forUploader = needsSource.value ? t.connectRpeExplained : t.noChartForHost;
  return (
    <section class="empty">
      <Emblem />
      <h1>{t.noChart}</h1>
      <p>{canUpload ? forUploader : t.noChartForGuest}</p>
      <p class="actions">
        {needsSource.value && (
          <a class="button primary" href={links.desk}>
            <Icon name="folder" /> {t.connectRpe}
          </a>
        )}
        {canUpload && (
          <a class={needsSource.value ? "button" : "button primary"} href={links.desk}>
            <Icon name="upload" /> {t.uploadOne}
          </a>
        )}
      </p>
    </section>
  );
}

/** The first screen: the current chart, or the `chosen` one, above all the others. */
export function Library({ chosen }: { chosen: string | undefined }): VNode {
  const t = text.value;
  const featured = useFetched(
    chosen ?? "",
    () => getFeatured(chosen),
    [room.libraryVersion.value],
    featuredCharts,
  );
  const canUpload = server.value?.can_upload;
  return (
    <div class="page library">
      <PageHeader>
        {canUpload && (
          <a class="button quiet" href={links.desk} aria-label={t.desk}>
            <Icon name="desk" /> <span>{t.desk}</span>
          </a>
        )}
      </PageHeader>
      <main>
        {featured.failure !== undefined && (
          <Failure failure={featured.failure} onRetry={featured.retry} />
        )}
        {featured.value && needsSource.value && (
          <p class="next-step">
            <span>{t.connectRpeExplained}</span>
            <a class="button primary" href={links.desk}>
              <Icon name="folder" /> {t.connectRpe}
            </a>
          </p>
        )}
        {featured.value && <Featured {...featured.value} />}
        {featured.value === null && <EmptyLibrary />}
        {(featured.value !== undefined || isMissing(featured.failure)) && (
          <ChartList state={listState} />
        )}
      </main>
    </div>
  );
}
