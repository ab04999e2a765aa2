import type { VNode } from "preact";

/** Notes that fall on a line, for a screen that has nothing to show yet. */
export function Emblem(): VNode {
  return (
    <span class="emblem" aria-hidden="true">
      <i />
      <i />
      <i />
    </span>
  );
}
