import { useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { settings } from "../settings";
import { LazyDesk } from "./lazy_desk";
import { Library } from "./library/library";
import { Failure } from "./parts/failure";
import { Toasts } from "./parts/toasts";
import { RoomScreen } from "./play/room_screen";
import { SoloScreen } from "./play/solo_screen";
import { route } from "./route";
import { SettingsDialog } from "./settings/settings_dialog";

function CurrentScreen(): VNode {
  const now = route.value;
  switch (now.screen) {
    case "library":
      return <Library chosen={now.chart} />;
    case "room":
      return <RoomScreen />;
    case "solo":
      return (
        <SoloScreen
          key={`${now.chart}:${now.autoplay}`}
          chart={now.chart}
          autoplay={now.autoplay}
        />
      );
    case "desk":
      return <LazyDesk />;
  }
}

export function App(): VNode {
  const [failure] = useErrorBoundary(console.error) as [unknown, unknown];
  useSignalEffect(() => {
    document.documentElement.lang = settings.language.value === "zh" ? "zh-CN" : "en";
  });
  if (failure) return <Failure failure={failure} onRetry={() => location.reload()} />;
  return (
    <>
      <CurrentScreen />
      <SettingsDialog />
      <Toasts />
    </>
  );
}
