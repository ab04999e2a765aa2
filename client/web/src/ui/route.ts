import { signal } from "@preact/signals";
import { type Place, placeInLink } from "./place_link";
import { followScrolling } from "./scroll_memory";

export type Route =
  | { screen: "library"; chart?: string }
  | { screen: "room" }
  | { screen: "solo"; chart: string; autoplay: boolean }
  | { screen: "desk"; place?: Place };

function parse(hash: string): Route {
  const [, screen, chart, query = ""] = /^#\/(\w+)(?:\/(\w+)(?:\?(.*))?)?$/.exec(hash) ?? [];
  if (screen === "desk" && chart) return { screen, place: placeInLink(chart, query) };
  if (screen === "room" || screen === "desk") return { screen };
  if (chart && (screen === "practice" || screen === "autoplay")) {
    return { screen: "solo", chart, autoplay: screen === "autoplay" };
  }
  return { screen: "library", chart };
}

/** Screens are told apart by the hash, so that `?code=` and `?room=` stay on every link. */
export const links = {
  library: "#/",
  room: "#/room",
  desk: "#/desk",
  chart: (id: string): string => `#/chart/${id}`,
  practice: (id: string): string => `#/practice/${id}`,
  autoplay: (id: string): string => `#/autoplay/${id}`,
};

export const route = signal(parse(location.hash));

/** Goes to a link without leaving the present address in the history. */
export function redirect(link: string): void {
  history.replaceState(history.state, "", link);
  route.value = parse(link);
}

/** Goes to a link, and stays at the same height of the page. */
export function navigate(link: string): void {
  history.pushState(history.state, "", link);
  route.value = parse(link);
}

function isLibraryHome(): boolean {
  const now = parse(location.hash);
  return now.screen === "library" && now.chart === undefined;
}

followScrolling(isLibraryHome);
window.addEventListener("hashchange", () => (route.value = parse(location.hash)));
