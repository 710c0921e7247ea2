/** Read access to a workspace's data files, live or frozen. Paths are relative to the workspace and cannot leave it. */
export interface DataFiles {
  /** Every file at or below the path, sorted. Empty if there is none. */
  list(path: string): Promise<string[]>;
  read(path: string): Promise<Buffer>;
}
