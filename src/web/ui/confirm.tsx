import { Button, Dialog } from "knockon/board";
import type { ReactNode } from "react";

interface ConfirmProps {
  title: string;
  yes: string;
  no: string;
  onYes(): unknown;
  onClose(): void;
}

/** Asks once more before something that cannot be undone. The focus starts on Close, so a second Enter is harmless. */
export function Confirm({ title, yes, no, onYes, onClose }: ConfirmProps): ReactNode {
  function agree(): void {
    onClose();
    onYes();
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <div className="row">
        <Button className="grow" onClick={onClose}>
          {no}
        </Button>
        <Button className="grow danger" onClick={agree}>
          {yes}
        </Button>
      </div>
    </Dialog>
  );
}
