import { playLocally } from "knockon/client";
import { MatchProvider, useMatch } from "knockon/react";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import sealedBids from "../../examples/sealed-bids/game.ts";

const Names = () =>
  useMatch()
    .seats.map(({ name }) => name)
    .join();

test.each([
  ["Ann,Bo", "Ann,Bo"],
  ["Ann,Bo,Bo,Bo", "Ann,Bo 2,Bo 3,Bo 4"],
  ["Ann,Ann,Ann 1", "Ann 1 1,Ann 2,Ann 1 3"],
])("a board knows %s as %s", (given, shown) => {
  const client = playLocally(sealedBids, { seats: given.split(",").map((name) => ({ name })) });
  expect(renderToStaticMarkup(createElement(MatchProvider, { client }, createElement(Names)))).toBe(shown);
  client.close();
});
