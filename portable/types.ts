// What JavaScript and the core module exchange: the generated types, and what JavaScript adds.

import type * as model from './model.js';
import type { Spans } from './spans.js';

export type * from './model.js';

export interface Invocation extends model.Invocation {
  /** The user's working folder, if a settings file has moved ours. */
  started_in?: string;
  caller: model.Caller;
  args: string[];
}

export interface Outcome extends model.Outcome {
  /** Beside a hello. */
  own_main?: boolean;
  /** With a module's last reply, if it was profiled. The core gets these two as `profile`. */
  spans?: Spans;
  /** In place of `spans`, from a marked twin: how often each of its marks was seen. */
  marks?: Record<number, number>;
  /** From the profiler of the module's own engine. */
  recording?: object;
}

/** The core has a default for each of the others. */
export type ReportOptions = Partial<model.ReportOptions> & { format: string };

/** It is `fresh` if this program has just measured it, and then decides whether it was interrupted. */
export type ResultsFile = { name: string; content: string | Uint8Array; fresh?: boolean };
