/** Makes a function that runs the work given under one key in order, one at a time. Different keys do not wait. */
export function serialByKey(): <T>(key: string, work: () => Promise<T>) => Promise<T> {
  const tails = new Map<string, Promise<unknown>>();
  return (key, work) => {
    const result = (tails.get(key) ?? Promise.resolve()).then(work);
    const forget = (): unknown => tails.get(key) === tail && tails.delete(key);
    const tail: Promise<unknown> = result.then(forget, forget);
    tails.set(key, tail);
    return result;
  };
}
