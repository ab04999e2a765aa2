import { useEffect, useRef } from "preact/hooks";
import { settings } from "../settings";

/** Calls `onChange` each time that the language is switched, to ask for the server's words again. */
export function useLanguageChange(onChange: () => void): void {
  const language = settings.language.value;
  const shown = useRef(language);
  useEffect(() => {
    if (shown.current === language) return;
    shown.current = language;
    onChange();
  }, [language]);
}
