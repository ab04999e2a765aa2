import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Report, uploadPackage } from "../../api/charts";
import { settings } from "../../settings";
import { text } from "../../text/text";
import { ReportSummary } from "../parts/chart_badges";
import { Failure } from "../parts/failure";
import { Icon } from "../parts/icon";
import { FindingList } from "./findings";

type Upload = { name: string } & ({ share: number } | { report: Report } | { failure: unknown });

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
      if (file) onFile(file);
    });
    return () => listening.abort();
  }, []);
  return isOver;
}

function Outcome({ upload }: { upload: Upload }): VNode {
  const t = text.value;
  if ("failure" in upload) return <Failure failure={upload.failure} />;
  if ("share" in upload) {
    return (
      <p class="upload-progress">
        {upload.share < 1 ? t.uploading(upload.name) : t.checking(upload.name)}
        <progress value={upload.share} />
      </p>
    );
  }
  const { report } = upload;
  const errors = report.findings.filter((finding) => finding.severity === "error");
  return (
    <div class="upload-outcome" role={report.ok ? "status" : "alert"}>
      <p>{report.ok ? t.uploaded(upload.name) : t.refused(upload.name)}</p>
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
  const send = (file: File): void => {
    const { name } = file;
    setUpload({ name, share: 0 });
    uploadPackage(file, settings.language.peek(), (share) => setUpload({ name, share })).then(
      (report) => setUpload({ name, report }),
      (failure: unknown) => setUpload({ name, failure }),
    );
  };
  const isOver = useDrop(send);
  return (
    <section class="card uploader">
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
