// What JavaScript and the core module exchange. src/core/module/core_fields.h is the other side.

/**
 * @typedef {object} Caller
 * @property {'twintick' | 'wasm'} kind
 * @property {string} name
 * @property {string[]} [suites]
 * @property {Screen} [screen]
 */

/** @typedef {{is_terminal: boolean, columns: number, no_color: string, term: string, columns_variable: string}} Screen */

/**
 * @typedef {object} Plan
 * @property {string[]} names exact names, which replace `filter` and `all`
 * @property {string | null} filter
 * @property {boolean} all
 * @property {boolean} list
 * @property {string[]} arguments for a suite's own `main`
 * @property {{pin_cpu: number | null} & Record<string, unknown>} procedure
 * @property {number | null} rounds
 * @property {number | null} timeout_seconds
 * @property {number | null} memory_mib
 * @property {string} baseline
 * @property {string} relative_to
 * @property {number} margin
 * @property {{fail_on: string[], margins: object[], accept: string[]}} policy
 * @property {string} label
 * @property {boolean} disassemble
 */

/**
 * See src/model/provenance.h.
 * @typedef {object} Provenance
 * @property {string} [commit]
 * @property {boolean} [dirty]
 * @property {string} [sources_digest]
 * @property {string} [data_digest]
 * @property {string} [label]
 */

/**
 * See src/core/options/settings.h.
 * @typedef {object} Setting
 * @property {string[]} key
 * @property {number} line
 * @property {boolean} is_list
 * @property {{type: 'text' | 'number' | 'boolean' | 'other', text: string, line: number}[]} values
 */
/** @typedef {{file?: string, folder?: string, entries?: Setting[]}} Settings */

/** @typedef {{hash: string, subject: string}} Commit */
/** @typedef {{outcome: 'found' | 'alike' | 'undecided', message: string, commits: Commit[]}} BisectionEnding */
/**
 * See src/core/search/bisection.h.
 * @typedef {object} BisectionStep
 * @property {BisectionEnding | null} ending
 * @property {number} old_commit
 * @property {number} new_commit
 * @property {Plan} plan
 * @property {string} target
 * @property {string} text
 */

/**
 * See `Options` in src/core/report/report.h.
 * @typedef {object} ReportOptions
 * @property {string} format
 * @property {string} [scale]
 * @property {string} [baseline]
 * @property {string} [relative_to]
 * @property {boolean} [verbose]
 * @property {{width: number, colour: boolean}} [terminal]
 */

/**
 * A command line, checked. See src/core/options/invocation.h.
 * @typedef {object} Invocation
 * @property {'help' | 'run' | 'classic' | 'report' | 'compare' | 'build' | 'serve' | 'bisect' |
 *   'explain'} command
 * @property {string} text
 * @property {string[]} inputs
 * @property {string[]} suites
 * @property {Plan} plan
 * @property {boolean} list_variants
 * @property {string} clock
 * @property {ReportOptions} report
 * @property {string} out
 * @property {string} report_out
 * @property {string} report_out_format
 * @property {boolean} ticker
 * @property {string[]} targets
 * @property {string} capabilities
 * @property {string[]} compiler_flags
 * @property {string[]} native_flags
 * @property {string[]} wasm_flags
 * @property {string[]} builds
 * @property {string[]} definitions
 * @property {boolean} watch
 * @property {string[]} data
 * @property {{name: string, value: string | null}[]} env
 * @property {boolean} threads
 * @property {string} output_folder
 * @property {string} host
 * @property {number} port
 * @property {string} config
 * @property {string} folder
 * @property {boolean} inputs_from_file
 * @property {string} base
 * @property {string} good
 * @property {string} bad
 * @property {string} old
 * @property {string} [started_in] the user's working folder, if a settings file has moved ours
 * @property {Caller} caller
 * @property {string[]} args
 */

/** @typedef {{variant: string, message: string}} BuildFailure */
/** @typedef {{name: string, variants: string[], modules?: BuiltModule[], failures?: BuildFailure[]}} Suite */
/**
 * What a build knows of one suite in one variant. See `Module` in src/model/results.h.
 * @typedef {object} BuiltModule
 * @property {string} suite
 * @property {string} variant
 * @property {number} bytes
 * @property {string} link_flags
 * @property {{name: string, value: number}[]} figures
 */
/** @typedef {{target: string, old_side: string, new_side: string}} Sides */

/**
 * @typedef {object} Setup
 * @property {Plan} plan
 * @property {{name: string, suites: Suite[], provenance?: Provenance, build?: string, runs_on?: string}[]} columns
 * @property {boolean} lockstep
 * @property {Sides[]} sides
 * @property {number} seed
 * @property {number} [free_bytes]
 * @property {string} created
 */

/**
 * See src/core/session/action.h.
 * @typedef {object} Action
 * @property {'launch' | 'request' | 'close' | 'done'} kind
 * @property {number} column
 * @property {number} slot
 * @property {string} suite
 * @property {string} variant
 * @property {string[]} arguments
 * @property {number} extra_threads
 * @property {number | null} memory_mib
 * @property {boolean} profile
 * @property {object} request
 * @property {number | null} timeout_seconds
 * @property {number | null} round
 * @property {number} progress
 * @property {'listing' | 'measuring' | 'confirming' | 'counting' | 'profiling'} stage
 * @property {string} activity
 */

/**
 * See src/core/session/crash.h.
 * @typedef {object} Crash
 * @property {'signal' | 'exit' | 'not_started' | 'channel_misused' | 'stack_overflow' |
 *   'engine_stack_overflow' | 'main_returned' | 'nothing_to_resume' | 'cpp_exception' | 'trap' |
 *   'data_changed' | 'abort' | 'script_error' | 'worker_failed' | 'browser_failed' |
 *   'out_of_memory' | 'files_too_large' | 'no_thread'} cause
 * @property {number} [memory_mib]
 * @property {string} [detail]
 * @property {number} [status]
 * @property {string} [last_output]
 */

/**
 * @typedef {'other' | 'not_registered' | 'no_jspi' | 'bun_threads' | 'not_isolated' |
 *   'main_thread' | 'no_memory64' | 'not_isolated_main_thread'} SkipReason
 */

/**
 * @typedef {object} Outcome
 * @property {'ok' | 'crashed' | 'timed_out' | 'unavailable'} kind
 * @property {Crash} [crash]
 * @property {SkipReason} [skip_reason]
 * @property {string} [message] in place of those two, where the process has sent words
 * @property {string[]} [missing_files] looked for in vain since the last outcome
 * @property {string[]} [missing_variables]
 * @property {number} [seconds]
 * @property {{environment: Record<string, unknown>, benchmarks: Listed[]}} [hello]
 * @property {boolean} [own_main] beside a hello; the core does not read it
 * @property {number} [module_bytes]
 * @property {number} [startup_ns]
 * @property {number} [pinned_cpu]
 * @property {{done: boolean, status?: string}} [reply]
 * @property {import('./spans.js').Spans} [spans] with a module's last reply, if it was profiled
 * @property {object} [recording] the same, from the profiler of its own engine
 * @property {object} [profile] what the core gets of those two
 * @property {boolean} [tab_hidden]
 */

/** @typedef {{benchmark: {name: string, suite: string}, sweep: boolean, hidden: boolean, variant: string, skip?: string}} Listed */

/**
 * See src/core/session/load.h.
 * @typedef {Record<'wall_seconds' | 'busy_seconds' | 'own_seconds' | 'processors', number>} LoadReading
 */
/** @typedef {{first: LoadReading, last: LoadReading}} LoadSpan */

/**
 * See src/core/report/remote.h.
 * @typedef {object} RemoteRun
 * @property {string} name
 * @property {number} rounds
 * @property {string} [results]
 * @property {string} [failure]
 * @property {boolean} [interrupted]
 * @property {string} [note]
 * @property {string} [engine_version]
 */

/**
 * See src/core/options/output.h.
 * @typedef {{text: string, diagnostics: string, hint: string, status: number, saved: boolean, refusal: string}} Output
 */

/**
 * It is `fresh` if this program has just measured it, and then decides whether it was interrupted.
 * @typedef {{name: string, content: string | Uint8Array, fresh?: boolean}} ResultsFile
 */

export {};
