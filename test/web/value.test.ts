import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Value } from "../../src/web/boards/generic/value.tsx";

const cells = (length: number) => Array(length).fill(0);

test.each([
  ["width and height", { width: 7, height: 6, cells: cells(42) }, "7"],
  ["width and height, though the number is a square", { width: 9, height: 4, cells: cells(36) }, "9"],
  ["a square alone", { cells: cells(36) }, "6"],
  ["no list of another length", { width: 7, height: 6, cells: cells(41) }, undefined],
  ["no list whose order is unknown", { columns: 7, rows: 6, cells: cells(42) }, undefined],
])("the generic board makes a grid of %s", (_, value, columns) => {
  const html = renderToStaticMarkup(createElement(Value, { value, before: value }));
  expect(/--columns:(\d+)/.exec(html)?.[1]).toBe(columns);
});
