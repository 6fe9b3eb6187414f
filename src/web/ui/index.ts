export { Button, IconButton } from "./button.tsx";
export { Dialog } from "./dialog.tsx";
export { download } from "./download.ts";
export { Icon } from "./icon.tsx";
export { Segmented } from "./segmented.tsx";
export { Tabs } from "./tabs.tsx";
