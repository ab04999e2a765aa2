// The page's first script. It is small and async, so it runs before the styles and the app are in.

import { beginRoomMusic } from "./api/head_start";

if (location.hash === "#/room") beginRoomMusic();
window.addEventListener("load", () => void import("./main"));
