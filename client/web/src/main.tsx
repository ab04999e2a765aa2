import { render } from "preact";
import { App } from "./ui/app";
import { startSession } from "./ui/session";

const root = document.getElementById("app");
if (root) {
  void startSession();
  root.replaceChildren();
  render(<App />, root);
}
