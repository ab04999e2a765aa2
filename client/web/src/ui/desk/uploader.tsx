import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { getCurrentId, type Report, uploadPackage } from "../../api/charts";
import { ApiFailure } from "../../api/http";
import { text } from "../../text/text";
import { ReportSummary } from "../parts/chart_badges";
import { Failure } from "../parts/failure";
import { Icon } from "../parts/icon";
import { room } from "../session";
import { useFetched } from "../use_fetched";
import { useLanguageChange } from "../use_language_change";
import { DropFailure, type Dropped } from "./dropped";
import { FindingList } from "./findings";
import { type Upload, Uploads } from "./uploads";

/** An upload goes on while another screen is shown. */
const uploads = new Uploads(uploadPackage);

const send = (dropped: Dropped): void => void uploads.start(dropped);

function firstDropped({ items, files }: DataTransfer): Dropped | undefined {
  // A drag may carry its address as text before the file itself.
  const entry = Array.from(items)
    .find(({ kind }) => kind === "file")
    ?.webkitGetAsEntry();
  return entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : files[0];
}

/** A file may be dropped anywhere on the page: a near miss would make the browser open it. */
function useDrop(onDrop: (dropped: Dropped) => void): boolean {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const listen = (
      type: "dragover" | "dragleave" | "drop",
      handle: (event: DragEvent) => void,
    ): void => window.addEventListener(type, handle, { signal: listening.signal });
    listen("dragover", (event) => {
      event.preventDefault();
      setIsOver(true);
    });
    listen("dragleave", () => setIsOver(false));
    listen("drop", (event) => {
      event.preventDefault();
      setIsOver(false);
      const dropped = event.dataTransfer && firstDropped(event.dataTransfer);
      if (dropped) onDrop(dropped);
    });
    return () => listening.abort();
  }, []);
  return isOver;
}

/** What the server made of a package. Of one that it took, only while that is the current chart. */
function Answer({ name, report }: { name: string; report: Report }): VNode | null {
  const t = text.value;
  const current = useFetched(report.id ?? "", getCurrentId, [room.libraryVersion.value]);
  if (report.ok && current.value !== report.id) return null;
  const errors = report.findings.filter((finding) => finding.severity === "error");
  return (
    <div class="upload-outcome" role={report.ok ? "status" : "alert"}>
      <p>{report.ok ? t.uploaded(name) : t.refused(name)}</p>
      <p class="chips">
        <ReportSummary counts={report.counts} />
      </p>
      <FindingList findings={errors} />
    </div>
  );
}

function Outcome({ upload }: { upload: Upload }): VNode {
  const t = text.value;
  const { name } = upload.dropped;
  switch (upload.step) {
    case "packing":
    case "sending":
      return (
        <p class="upload-progress">
          {upload.step === "packing" ? t.packing(name) : t.uploading(name)}
          <progress value={upload.step === "packing" ? 0 : upload.share} />
          <button onClick={() => uploads.cancel()}>{t.cancel}</button>
        </p>
      );
    case "checking":
      return (
        <p class="upload-progress">
          {t.checking(name)}
          <progress value={1} />
        </p>
      );
    case "answered":
      return <Answer name={name} report={upload.report} />;
    case "failed":
      if (!(upload.failure instanceof DropFailure)) return <Failure failure={upload.failure} />;
      return (
        <p class="failure" role="alert">
          {t.dropFailures[upload.failure.reason](name)}
        </p>
      );
  }
}

/** Whether the server has refused it, and would do so again. */
function isRefused(upload: Upload): boolean {
  if (upload.step === "answered") return !upload.report.ok;
  return (
    upload.step === "failed" && upload.failure instanceof ApiFailure && !upload.failure.isTemporary
  );
}

export function Uploader(): VNode {
  const t = text.value;
  const upload = uploads.latest.value;
  // The server keeps nothing of a refused package, so only sending it again translates its report.
  // A folder may have been mended since, and must not be published unasked.
  useLanguageChange(() => {
    if (upload && isRefused(upload) && upload.dropped instanceof File) send(upload.dropped);
    else if (upload?.step === "failed") uploads.cancel();
  });
  const isOver = useDrop(send);
  // A file may be dropped far from this box, and a refusal must not go unseen.
  const card = useRef<HTMLElement>(null);
  const lastSeen = useRef(upload);
  useEffect(() => {
    const isNews = upload !== lastSeen.current;
    lastSeen.current = upload;
    if (isNews && upload && (isRefused(upload) || upload.step === "failed"))
      card.current?.scrollIntoView({ block: "nearest" });
  }, [upload]);
  return (
    <section class="card uploader" ref={card}>
      <label class={isOver ? "drop over" : "drop"}>
        <Icon name="upload" />
        <b>{t.dropPackage}</b>
        <small>{t.dropHint}</small>
        <input
          type="file"
          onChange={({ currentTarget: field }) => {
            if (field.files?.[0]) send(field.files[0]);
            // So that the same file can be chosen again after the next export.
            field.value = "";
          }}
        />
      </label>
      {upload && <Outcome upload={upload} />}
    </section>
  );
}
