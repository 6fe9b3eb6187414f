// The board of any game that has neither a board nor looks of its own.
import { tableFor } from "knockon/board";

const table = tableFor();

export default table.default;
export const { describeStep } = table;
