/** Changes a derived value for as long as its sources are in play. Nothing is stored, so nothing is undone. */
export interface Aura<State = unknown, Target = unknown, Value = unknown, Source = unknown> {
  /** Those in play that affect this target now. */
  sources(state: State, target: Target): readonly Source[];
  change(value: Value, source: Source, target: Target, state: State): Value;
}

/** A value that starts from `base`, and is changed by each aura in turn, once for each of its sources. */
export function derived<State, Target, Value>(
  base: (state: State, target: Target) => Value,
  auras: readonly Aura<State, Target, Value>[],
): (state: State, target: Target) => Value {
  return (state, target) => {
    let value = base(state, target);
    for (let i = 0; i < auras.length; i++) {
      const aura = auras[i];
      const sources = aura.sources(state, target);
      // Nearly always there is none, and to iterate over no items costs more than the rest.
      if (sources.length !== 0) for (const source of sources) value = aura.change(value, source, target, state);
    }
    return value;
  };
}
