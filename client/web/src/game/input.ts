import type { Point } from "../scene/scene";

/** Times are the events' own, on the clock of performance.now(). A key has no point. */
export interface InputListener {
  onPress(id: string, point: Point | undefined, atMs: number): void;
  onMove(id: string, point: Point, atMs: number): void;
  onLift(id: string, atMs: number): void;
  /** The browser or the system has taken the finger away. */
  onCancel(id: string, atMs: number): void;
  /** The page has lost the focus, and will not hear of fingers and keys going up. */
  onBlur(): void;
}

const PLAYING_KEY = /^(Key[A-Z]|Digit\d|Semicolon|Quote|Comma|Period|Slash|Bracket\w+)$/;

/** Listens on `stage` until `signal` aborts. Points are px from its middle, with y up. */
export function listenForInput(
  stage: HTMLElement,
  listener: InputListener,
  signal: AbortSignal,
): void {
  const pointOf = ({ clientX, clientY }: PointerEvent): Point => {
    const { left, top, width, height } = stage.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: top + height / 2 - clientY };
  };
  const options = { signal, passive: false };

  stage.addEventListener(
    "pointerdown",
    (e) => listener.onPress(`${e.pointerId}`, pointOf(e), e.timeStamp),
    options,
  );
  stage.addEventListener(
    "pointermove",
    (e) => listener.onMove(`${e.pointerId}`, pointOf(e), e.timeStamp),
    options,
  );
  window.addEventListener(
    "pointerup",
    (e) => listener.onLift(`${e.pointerId}`, e.timeStamp),
    options,
  );
  window.addEventListener(
    "pointercancel",
    (e) => listener.onCancel(`${e.pointerId}`, e.timeStamp),
    options,
  );
  // iOS zooms on a double tap and shows its magnifier on a long one, whatever the CSS says.
  stage.addEventListener("touchstart", (event) => event.preventDefault(), options);
  stage.addEventListener("contextmenu", (event) => event.preventDefault(), options);

  const onKeyDown = (event: KeyboardEvent): void => {
    const isTyping = event.target instanceof HTMLInputElement;
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !PLAYING_KEY.test(event.code))
      return;
    event.preventDefault();
    if (!event.repeat) listener.onPress(event.code, undefined, event.timeStamp);
  };
  window.addEventListener("keydown", onKeyDown, options);
  window.addEventListener(
    "keyup",
    (event) => listener.onLift(event.code, event.timeStamp),
    options,
  );
  window.addEventListener("blur", () => listener.onBlur(), options);
}
