export { Button, Dialog, Icon, IconButton } from "knockon/board";
export { Confirm } from "./confirm.tsx";
export { download } from "./download.ts";
export { Segmented } from "./segmented.tsx";
export { Tabs } from "./tabs.tsx";
