import { useClient } from "knockon/react";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { IconButton } from "../ui/index.ts";
import { describeFailure } from "../words.ts";

interface ChatBox {
  readonly draft: string;
  /** Why the last line was not sent. */
  readonly failure: string | null;
  setDraft(text: string): void;
  send(): void;
}

/** The line being typed and those on their way. It lives above the tabs, so that changing tab loses neither. */
export function useChatBox(): ChatBox {
  const { client } = useClient();
  const [draft, setDraft] = useState("");
  const [failure, setFailure] = useState<string | null>(null);
  const queue = useRef(Promise.resolve());
  function send(): void {
    const text = draft.trim();
    if (!text) return;
    setDraft("");
    setFailure(null);
    // One at a time, so that lines arrive in the order in which they were written.
    queue.current = queue.current.then(async () => {
      const result = await client.say(text);
      if (result.ok) return;
      setFailure(`Not sent. ${describeFailure(result.error)}`);
      setDraft((typed) => `${text} ${typed}`.trim());
    });
  }
  return { draft, failure, setDraft, send };
}

export function Chat({ draft, failure, setDraft, send }: ChatBox): ReactNode {
  const { chat, seat } = useClient();
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (chat.length > 0) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [chat]);

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="chat scroller" role="log" aria-label="Chat" tabIndex={0} ref={list}>
        {chat.length === 0 && <p className="muted">Nobody has said anything yet.</p>}
        {chat.map((message) => (
          <p key={message.id} data-seat={message.seat % 8}>
            <bdi className="speaker">{message.name}</bdi> <bdi>{message.text}</bdi>
          </p>
        ))}
      </div>
      {failure && (
        <p className="notice bad" role="alert">
          {failure}
        </p>
      )}
      <form
        className="chat-form"
        onSubmit={(event) => {
          event.preventDefault();
          send();
        }}
      >
        <input
          className="input"
          aria-label="Message"
          disabled={seat === null}
          value={draft}
          placeholder={seat === null ? "Only those with a seat can chat" : "Say something"}
          onChange={(event) => setDraft(event.target.value)}
        />
        <IconButton icon="send" label="Send" type="submit" disabled={!draft.trim()} />
      </form>
    </>
  );
}
