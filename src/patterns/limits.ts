/** Past any of these, a rule set or a grid is refused. */
export const PATTERN_LIMITS = Object.freeze({
  fileBytes: 2 ** 20,
  tiles: 64,
  rules: 1000,
  examples: 200,
  /** Characters in a tile's name or a rule's id. */
  name: 64,
  /** Rows and columns of a shape's drawing. */
  shapeSide: 15,
  /** Cells of one shape, not counting dots. */
  shapeCells: 64,
  /** Cells of all shapes together, counting each turn and mirror image that `symmetry` asks for. */
  indexedCells: 64_000,
  /** The number in `run`, `group` or `near`. */
  count: 100,
  radius: 10,
  gridSide: 4096,
  /** Rows and columns of a grid drawn as text. */
  drawnSide: 100,
});
