// The page's first script. It is small, so it runs while the app is still on its way.

import { beginRoomMusic } from "./api/head_start";

if (location.hash === "#/room") beginRoomMusic();
void import("./main");
