// The page's first script. It is small, so it runs while the app is still on its way.

import { beginRoomMusic } from "./api/head_start";

/** The app's start keeps the page busy, so it waits for the music's. This is the longest wait. */
const LONGEST_WAIT_MS = 400;

let hasStarted = false;

function startApp(): void {
  hasStarted = true;
  void import("./main");
}

if (location.hash === "#/room") {
  setTimeout(startApp, LONGEST_WAIT_MS);
  // The app meets any failure again, and explains it.
  beginRoomMusic(() => hasStarted).then(startApp, startApp);
} else {
  startApp();
}
