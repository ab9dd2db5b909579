// The types of the scripts that look after a student's work.

/** A cell as an .ipynb file has it. */
interface FileCell {
  id?: string;
  cell_type: string;
  source: string | string[];
  metadata: Record<string, any>;
  execution_count?: number | null;
  outputs?: object[];
  attachments?: object;
}
interface NotebookFile { cells: FileCell[]; metadata: Record<string, any> }

/** A file as it was before something replaced or removed it. */
interface Version { time: number; path: string; reason: string; content: NotebookFile | string }

/** What a student's copy records of the publication that it came from. */
interface Stamp {
  name: string;
  /** The hashes of its cells in order, and its exercises' points. */
  edition: string;
  points: string;
  /** Each cell's hash, by its grade_id or else its id. */
  cells: Record<string, string>;
  /** The corrections that the student has not yet acknowledged. */
  changes?: { where: string; what: string; before: string; after: string }[];
}

interface Note { text: string; tone?: "plain" | "news" | "warning"; actions?: Record<string, () => unknown> }

/** What the storage asks of the files that are open in its tab. A path may be a folder's. */
interface OpenFiles {
  save(path: string): Promise<void>;
  /** Returns the file as it is on the screen, if that is not saved yet. */
  unsaved(path: string): NotebookFile | string | undefined;
  /** Closes without saving. */
  close(path: string): void;
  /** Closes all files in all tabs, so that none is saved into a storage that is being erased. */
  abandon(): void;
  mayReplace(path: string): Promise<boolean>;
  refuse(error: Error): Promise<void>;
}

/** One of a homework's cells with points, as package notebook lists them in handin.go. */
interface Exercise { title: string; points: number; test: string; written: boolean; blank: boolean; hasStub: boolean }
