// An author's board is bundled without these, and finds the app's own here. The command lists the same names.
import * as hooks from "knockon/react";
import * as react from "react";
import * as jsx from "react/jsx-runtime";
import * as dom from "react-dom";

Object.assign(globalThis, {
  knockonModules: { react, "react/jsx-runtime": jsx, "react-dom": dom, "knockon/react": hooks },
});
