// The file that a training goes on from and saves to.

import { realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { KnockonError } from "knockon";
import { isModelFile, type Model, writeModel } from "../../bots/model/format.ts";
import { checkWritable, readText } from "../../node/files.ts";
import { isCodeFile } from "../../node/import-file.ts";
import { parseJson } from "../../text/json.ts";
import { onFile } from "../arena/journal.ts";

export class OutFile {
  readonly path: string;
  /** What it held at the start, parsed. null if it was missing or empty. */
  readonly found: unknown;
  /** Where a symbolic link leads, so that saving keeps the link. */
  private readonly target: string;

  private constructor(path: string, target: string, found: unknown) {
    this.path = path;
    this.target = target;
    this.found = found;
  }

  /** Refuses a file that could not be saved, or that holds anything but a model. */
  static async open(path: string): Promise<OutFile> {
    const refuse = (cause: string): never => {
      throw new KnockonError("bad-file", `${path}: ${cause}`);
    };
    if (path === "" || path === "-") throw new KnockonError("bad-setting", "The model must be saved in a file.");
    if (isCodeFile(path)) refuse("a model is JSON, and a file of this name would be loaded as code. Name another.");
    checkWritable(path);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) refuse("it is not an ordinary file.");
    const target = stats ? realpathSync(path) : path;
    const text = stats ? await readText(path) : "";
    const parsed = parseJson(text);
    const found = parsed.ok ? parsed.value.value : null;
    if (text.trim() !== "" && !isModelFile(found))
      refuse("it is not a model, or is damaged, so it is left as it is. Name another file, or delete this one.");
    const file = new OutFile(path, target, found);
    file.withDraft("", () => {});
    return file;
  }

  /** Replaces the file in one step, so that a reader or a crash never meets half of it. */
  save(model: Model): void {
    this.withDraft(writeModel(model), (draft) => renameSync(draft, this.target));
  }

  private withDraft(text: string, use: (draft: string) => void): void {
    const draft = `${this.target}.${process.pid}.tmp`;
    onFile(this.path, () => {
      try {
        writeFileSync(draft, text, { flush: true });
        use(draft);
      } finally {
        rmSync(draft, { force: true });
      }
    });
  }
}
