import type { VNode } from "preact";

interface Props<T> {
  label: string;
  options: readonly T[];
  value: T | undefined;
  nameOf: (option: T) => string;
  onChoose: (option: T) => void;
}

/** A row of buttons, of which one is on. */
export function Choice<T>({ label, options, value, nameOf, onChoose }: Props<T>): VNode {
  return (
    <div class="choice" role="group" aria-label={label}>
      {options.map((option) => (
        <button key={option} aria-pressed={option === value} onClick={() => onChoose(option)}>
          {nameOf(option)}
        </button>
      ))}
    </div>
  );
}
