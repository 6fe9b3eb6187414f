import { expect, onTestFinished, test, vi } from "vitest";
import { WorkerPool } from "../../src/workers/pool.ts";

const connect = () => ({ send() {}, kill: async () => {} });

test("a background turn waits behind the others, and a turn that is given up leaves the queue", async () => {
  const pool = new WorkerPool(connect, 1, 1000);
  const order: string[] = [];
  const stop = new AbortController();
  const use = async (name, background, signal = new AbortController().signal) => {
    const worker = await pool.take(signal, { background, startBy: Infinity });
    order.push(name);
    pool.give(worker, null);
  };
  const all = [use("first", true), use("gone", true, stop.signal), use("last", true), use("person", false)];
  stop.abort();
  await Promise.allSettled(all);
  expect(order).toEqual(["first", "person", "last"]);
});

/** A pool whose time stands still, with what each worker's bot was last allowed. */
function frozenPool(size: number) {
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  onTestFinished(() => now.mockRestore());
  const allowed: number[] = [];
  let workers = 0;
  const pool = new WorkerPool(
    () => {
      const place = workers++;
      return { ...connect(), allow: (ms) => void allowed.splice(place, 1, ms) };
    },
    size,
    1000,
  );
  const take = (startBy, background = false) => pool.take(new AbortController().signal, { background, startBy });
  return { pool, take, allowed, now };
}

test("running turns are shortened so that the last in the queue starts on time", async () => {
  const { pool, take, allowed, now } = frozenPool(2);
  const [first] = await Promise.all([take(1000), take(1000)]);
  expect(allowed).toEqual([86_400_000, 86_400_000]);
  for (let i = 0; i < 20; i++) take(1000);
  expect(allowed).toEqual([100, 100]);
  now.mockReturnValue(550);
  pool.give(first, null);
  expect(allowed).toEqual([45, 45]);
  for (let i = 0; i < 500; i++) take(1550);
  expect(allowed).toEqual([10, 10]);
});

test("a turn with a short clock goes first, and background turns shorten no person's bot", async () => {
  const { pool, take, allowed } = frozenPool(2);
  const [person] = await Promise.all([take(1000), take(1000, true)]);
  take(400, true);
  expect(allowed).toEqual([86_400_000, 400]);
  const [relaxed, hurried] = [take(1000).then(() => "relaxed"), take(50).then(() => "hurried")];
  expect(allowed).toEqual([50, 50]);
  pool.give(person, null);
  expect(await Promise.race([relaxed, hurried])).toBe("hurried");
  expect(allowed[0]).toBe(1000);
});

test("a worker that is held back goes only to a turn that is overdue", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const allowed: number[] = [];
  const pool = new WorkerPool(
    () => ({ ...connect(), allow: (ms) => void allowed.push(ms) }),
    2,
    1000,
    () => 1,
  );
  const take = () => pool.take(new AbortController().signal, { background: false, startBy: performance.now() + 500 });
  for (let i = 0; i < 3; i++) take();
  expect([pool.queued, allowed.at(-1)]).toEqual([2, 250]);
  vi.advanceTimersByTime(749);
  expect(pool.queued).toBe(2);
  vi.advanceTimersByTime(1);
  expect(pool.queued).toBe(1);
});

test.each([
  [500, 86_400_000],
  [900, 600],
  [5000, 250],
])("a bot with a second that should start by 500 ms, and starts at %i, is allowed %i", async (start, ms) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let [events, allowed] = [null, 0];
  const worker = await new WorkerPool(
    (given) => {
      events = given;
      return { ...connect(), allow: (now) => (allowed = now) };
    },
    1,
    30_000,
  ).take(new AbortController().signal);
  worker.run({ type: "think" }, 1000, 20, performance.now() + 500);
  vi.advanceTimersByTime(start);
  events.message({ type: "started" });
  expect(allowed).toBe(ms);
});
