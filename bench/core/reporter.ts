/** Hears how a batch or a study is going. */
export interface Reporter {
  message(text: string): void;
  /** Called very often. `done` and `total` count jobs, unless `label` says otherwise. */
  progress(done: number, total: number, label?: string): void;
  /** A line of the table of jobs. Only a reporter that someone is watching has it. */
  row?(text: string): void;
  /** Progress has ended; messages may follow. */
  finish(): void;
}

export const SILENT: Reporter = { message() {}, progress() {}, finish() {} };
