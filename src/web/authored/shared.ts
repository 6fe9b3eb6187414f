// An author's board is bundled without these, and is given the app's own. `SHARED` in cli/author/bundle-screen.ts has the same names.
import * as board from "knockon/board";
import * as hooks from "knockon/react";
import * as react from "react";
import * as jsx from "react/jsx-runtime";
import * as dom from "react-dom";

export const knockonModules = {
  react,
  "react/jsx-runtime": jsx,
  "react-dom": dom,
  "knockon/react": hooks,
  "knockon/board": board,
};
