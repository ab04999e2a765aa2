import type { VNode } from "preact";
import { settings } from "../../settings";
import { text } from "../../text/text";

export const LONGEST_NAME = 40;

export function NameField(): VNode {
  return (
    <input
      class="name"
      aria-label={text.value.yourName}
      placeholder={text.value.yourName}
      maxLength={LONGEST_NAME}
      enterKeyHint="done"
      defaultValue={settings.name.value}
      onChange={({ currentTarget: field }) => {
        field.value = settings.name.value = field.value.trim() || settings.name.value;
      }}
    />
  );
}
