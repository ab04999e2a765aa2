import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { LONGEST_COMMENT } from "../../api/feedback";
import { text } from "../../text/text";
import { showFailure } from "./toasts";

interface Props {
  hint: string;
  /** The button's label. */
  action: string | VNode;
  mayBeEmpty?: boolean;
  takesFocus?: boolean;
  onSend: (comment: string) => Promise<void>;
}

/** One line of text to send. It stays in the field until the server has it. */
export function CommentForm({ hint, action, mayBeEmpty, takesFocus, onSend }: Props): VNode {
  const [comment, setComment] = useState("");
  const [isSending, setIsSending] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (takesFocus) field.current?.focus();
  }, []);
  const canSend = !isSending && (mayBeEmpty || comment.trim() !== "");
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    if (!canSend) return;
    setIsSending(true);
    onSend(comment)
      .then(() => setComment(""), showFailure)
      .finally(() => setIsSending(false));
  };
  return (
    <form class="comment-form" onSubmit={onSubmit}>
      <input
        ref={field}
        aria-label={hint}
        placeholder={hint}
        maxLength={LONGEST_COMMENT}
        enterKeyHint="send"
        readOnly={isSending}
        value={comment}
        onInput={({ currentTarget }) => setComment(currentTarget.value)}
      />
      <button disabled={!canSend}>{isSending ? text.value.playtest.sending : action}</button>
    </form>
  );
}
