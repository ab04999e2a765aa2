import type { VNode } from "preact";
import { text } from "../../text/text";

/** WeChat opens a scanned code in a browser of its own, which blocks downloads and phira://. */
export function WeChatNotice(): VNode | null {
  if (!navigator.userAgent.includes("MicroMessenger")) return null;
  return (
    <p class="wechat-notice" role="note">
      {text.value.inWeChat}
    </p>
  );
}
