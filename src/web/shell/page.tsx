import type { ReactNode } from "react";
import { Link } from "wouter";
import { Button } from "../ui/index.ts";

/** Fades in after a delay, so that a quick load shows nothing. */
export function Loading({ children = "Loading…" }: { children?: ReactNode }): ReactNode {
  return (
    <p className="loading muted" role="status">
      {children}
    </p>
  );
}

/** A page that holds one card. */
export function CardPage({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="sheet panel stack">
      <title>{`${title} · Knockon`}</title>
      <h1>{title}</h1>
      {children}
    </section>
  );
}

interface ProblemProps {
  title: string;
  error: { message: string };
  retry?: boolean;
}

export function Problem({ title, error, retry }: ProblemProps): ReactNode {
  return (
    <CardPage title={title}>
      <p className="muted" role="alert">
        {error.message}
      </p>
      <div className="row">
        <Link className="button primary" href="/">
          Go to the lobby
        </Link>
        {retry && <Button onClick={() => location.reload()}>Try again</Button>}
      </div>
    </CardPage>
  );
}
