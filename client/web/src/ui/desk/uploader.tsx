import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Report, uploadPackage } from "../../api/charts";
import { text } from "../../text/text";
import { ReportSummary } from "../parts/chart_badges";
import { Failure } from "../parts/failure";
import { Icon } from "../parts/icon";
import { showToast } from "../parts/toasts";
import { useLanguageChange } from "../use_language_change";
import { useRequest } from "../use_request";
import { FindingList } from "./findings";

type Upload = { file: File } & ({ share: number } | { report: Report });

/** A file may be dropped anywhere on the page: a near miss would make the browser open it. */
function useDrop(onFile: (file: File) => void): boolean {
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
      const file = event.dataTransfer?.files[0];
      // A browser does not tell where a folder is, so the server cannot be asked to watch it.
      const isFolder = event.dataTransfer?.items[0]?.webkitGetAsEntry()?.isDirectory;
      if (isFolder) showToast(text.peek().folderDropped, "bad");
      else if (file) onFile(file);
    });
    return () => listening.abort();
  }, []);
  return isOver;
}

function Outcome({ upload }: { upload: Upload }): VNode {
  const t = text.value;
  const { name } = upload.file;
  if ("share" in upload) {
    return (
      <p class="upload-progress">
        {upload.share < 1 ? t.uploading(name) : t.checking(name)}
        <progress value={upload.share} />
      </p>
    );
  }
  const { report } = upload;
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

export function Uploader(): VNode {
  const t = text.value;
  const [upload, setUpload] = useState<Upload>();
  const request = useRequest();
  const send = (file: File): void =>
    request.send(async () => {
      setUpload({ file, share: 0 });
      try {
        const report = await uploadPackage(file, (share) => setUpload({ file, share }));
        setUpload({ file, report });
      } catch (failure) {
        setUpload(undefined);
        throw failure;
      }
    });
  const isRefused = upload !== undefined && "report" in upload && !upload.report.ok;
  // The server keeps nothing of a refused package, so only sending it again translates its report.
  useLanguageChange(() => {
    if (isRefused) send(upload.file);
  });
  const isOver = useDrop(send);
  // A file may be dropped far from this box, and a refusal must not go unseen.
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (isRefused || request.failure !== undefined)
      card.current?.scrollIntoView({ block: "nearest" });
  }, [upload, request.failure]);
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
      {request.failure !== undefined && <Failure failure={request.failure} />}
    </section>
  );
}
