import type { VNode } from "preact";

const PATHS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  back: "M15 5l-7 7 7 7",
  close: "M6 6l12 12M18 6L6 18",
  again: "M5 12a7 7 0 1 0 2.4-5.3L5 9m0-5v5h5",
  check: "M5 12.5l4.5 4.5L19 7.5",
  download: "M12 4v11m-5-4.5 5 5 5-5M5 20h14",
  upload: "M12 16V5m-5 4.5 5-5 5 5M5 20h14",
  open: "M14 5h5v5m0-5-8 8m7 2v4H5V6h4",
  sliders: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  reply: "M10 6l-6 5.5 6 5.5m-6-5.5h10a6 6 0 0 1 6 6V19",
  eye: "M2.5 12S6 5.5 12 5.5 21.5 12 21.5 12 18 18.5 12 18.5 2.5 12 2.5 12zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  people:
    "M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM3 20a6 6 0 0 1 12 0m1-15a3 3 0 0 1 0 6m2 4a6 6 0 0 1 3 5",
  loop: "M17 3l3 3-3 3m3-3H8a4 4 0 0 0-4 4v1m3 10-3-3 3-3m-3 3h12a4 4 0 0 0 4-4v-1",
  lock: "M6 11h12v9H6zm2.5 0V8a3.5 3.5 0 0 1 7 0v3",
  sound: "M4 10v4h3l5 4V6l-5 4zm12-1a4 4 0 0 1 0 6m2.5-9a8 8 0 0 1 0 12",
  expand: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  pin: "M9 4h6l-1 6 3 4H7l3-4zm3 10v6",
  trash: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  folder: "M3 6h6l2 2h10v11H3z",
  desk: "M3 5h18v11H3zm5 15h8m-4-4v4",
};

export function Icon({ name }: { name: keyof typeof PATHS }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} fill={name === "play" ? "currentColor" : "none"} />
    </svg>
  );
}

interface ButtonProps {
  icon: keyof typeof PATHS;
  label: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, pressed, ...rest }: ButtonProps): VNode {
  return (
    <button class="round" aria-label={label} title={label} aria-pressed={pressed} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
