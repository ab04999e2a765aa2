import type { ComponentChildren, VNode } from "preact";
import { settings } from "../../settings";
import { text } from "../../text/text";
import { links } from "../route";
import { openSettings } from "../settings/settings_dialog";
import { IconButton } from "./icon";
import { OwnSync } from "./sync";
import { WeChatNotice } from "./wechat_notice";

export function PageHeader({ children }: { children?: ComponentChildren }): VNode {
  const t = text.value;
  const other = settings.language.value === "en" ? "zh" : "en";
  return (
    <>
      <WeChatNotice />
      <header class="page-header">
        <a class="logo" href={links.library}>
          chartd
        </a>
        <OwnSync />
        <span class="spacer" />
        {children}
        <button class="round" lang={other} onClick={() => (settings.language.value = other)}>
          {other === "zh" ? "中" : "EN"}
        </button>
        <IconButton icon="sliders" label={t.settings} onClick={openSettings} />
      </header>
    </>
  );
}
