import { useClient } from "knockon/react";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { useAttempt } from "../shell/use-attempt.tsx";
import { IconButton } from "../ui/index.ts";

export function Chat(): ReactNode {
  const { chat, seat, client } = useClient();
  const { attempt, failure } = useAttempt();
  const [text, setText] = useState("");
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (chat.length > 0) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [chat]);

  async function send(): ReturnType<typeof client.say> {
    const result = await client.say(text.trim());
    if (result.ok) setText((now) => (now === text ? "" : now));
    return result;
  }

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
      {failure}
      <form
        className="chat-form"
        onSubmit={(event) => {
          event.preventDefault();
          if (text.trim()) void attempt(send);
        }}
      >
        <input
          className="input"
          aria-label="Message"
          disabled={seat === null}
          value={text}
          placeholder={seat === null ? "Only those with a seat can chat" : "Say something"}
          onChange={(event) => setText(event.target.value)}
        />
        <IconButton icon="send" label="Send" type="submit" disabled={!text.trim()} />
      </form>
    </>
  );
}
