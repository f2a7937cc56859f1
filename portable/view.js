// The shape of the "view" format, which src/core/report/formats/view.cpp writes and the page draws.
// Times are nanoseconds per iteration. A number that is absent is null, and a text is empty.
// Names, labels and messages are users' text: show them as text, never as markup.

/**
 * @typedef {object} View
 * @property {string} created ISO 8601.
 * @property {boolean} interrupted
 * @property {boolean} failed A benchmark failed or a regression was confirmed.
 * @property {number} baseline A position in `targets`.
 * @property {string} relative_to If not empty, ratios divide by this benchmark instead.
 * @property {SuiteTable[]} footprints
 * @property {Target[]} targets In a comparison, each side is a target.
 * @property {Benchmark[]} benchmarks
 * @property {Sweep[]} sweeps
 * @property {Complexity[]} complexity
 * @property {import('./explanation.js').Explanation[]} explanations
 * @property {Comparison | null} comparison
 * @property {WarningGroup[]} warnings Each kind that occurs, once.
 * @property {string[]} concerns what a comparison shows besides times
 * @property {string[]} provenance which code and data were measured
 * @property {string[]} method How to read the ratios; they call unpaired ones "marked ~".
 * @property {string[]} notes
 */

/**
 * @typedef {object} Target
 * @property {string} name
 * @property {string} build Its label; empty without `--build`.
 * @property {Environment} environment
 * @property {string} clock_step_text
 * @property {string} clock_read_text
 * @property {string} link_flags
 */

/**
 * What is not known is left out.
 * @typedef {object} Environment
 * @property {string} [engine]
 * @property {string} [engine_version]
 * @property {string} [engine_flags]
 * @property {string} [compiler]
 * @property {string} [standard_library]
 * @property {string} [flags]
 * @property {string} [clock]
 * @property {number} [clock_step_ns]
 * @property {number} [clock_read_ns]
 * @property {number} [empty_loop_ns]
 * @property {string} [os]
 * @property {string} [cpu]
 * @property {number} [cores]
 * @property {number} [other_load]
 */

/**
 * Figures of suites, or their changes. `link` is the text of a link to `id`.
 * @typedef {TextTable & {id: string, link: string, trade_offs: TradeOff[]}} SuiteTable
 */

/**
 * @typedef {object} TextTable
 * @property {string} title
 * @property {{title: string, numeric: boolean}[]} columns
 * @property {string[][]} rows
 * @property {string[]} notes
 */

/**
 * The builds of one suite on one target. `time` is relative to the first.
 * @typedef {object} TradeOff
 * @property {string} target
 * @property {string} suite
 * @property {{column: number, build: string, bytes: number, size_text: string, time: number,
 *   time_text: string, unbeaten: boolean}[]} builds
 */

/**
 * @typedef {object} Benchmark
 * @property {string} name
 * @property {Cell[]} cells One for each target, in their order.
 */

/**
 * @typedef {object} Cell
 * @property {"ok" | "skipped" | "error"} status
 * @property {boolean} measured False, with status "skipped", if the run has not reached it.
 * @property {import('./types.js').SkipReason | null} skip_reason
 * @property {string} message The reason for a skip or an error.
 * @property {string} label
 * @property {Figures | null} figures Present exactly when the status is "ok".
 * @property {Ratio | null} ratio To the baseline, whose own is 1. Null in a comparison.
 * @property {Warning[]} warnings
 */

/** @typedef {"time" | "min" | "p5" | "p25" | "median" | "p75" | "p95" | "p99" | "max" | "mean"} Statistic */

/**
 * @typedef {object} Figures
 * @property {number} rounds
 * @property {number} samples
 * @property {Record<Statistic, number>} ns `time` is the long-run cost; the rest are of batch means.
 * @property {boolean} spanned The time takes in rare work. Otherwise it is the median.
 * @property {{ns: number, share: number, every: number, text: string} | null} pauses
 * @property {number | null} bytes_per_second
 * @property {number | null} items_per_second
 * @property {string} checksum
 * @property {Record<Statistic | "cpu" | "first_iteration" | "cold" | "throughput", string>} texts
 * @property {{name: string, text: string, reason: string}[]} readings `reason`: why one is absent.
 * @property {Histogram} histogram
 * @property {Timeline} timeline
 */

/**
 * @typedef {object} Ratio
 * @property {number} value May be 0, which a log scale cannot show.
 * @property {number | null} low The 95% interval; null with too few rounds.
 * @property {number | null} high
 * @property {boolean} paired
 * @property {number} rounds
 * @property {string} text "1.25x".
 * @property {string} interval_text "(1.21-1.30)".
 */

/**
 * Of all samples. Bins are equal on a log scale, or on a linear one if the first edge is 0.
 * @typedef {object} Histogram
 * @property {number[]} edges_ns One more than `counts`.
 * @property {string[]} edge_texts
 * @property {number[]} counts
 */

/**
 * Warm-up calls and samples in the order taken, thinned to at most 600, as columns of one length.
 * @typedef {object} Timeline
 * @property {number} calls Before thinning.
 * @property {number[]} position From 0 to `calls` - 1.
 * @property {number[]} ns A short warm-up call on a coarse clock may be 0.
 * @property {number[]} round
 * @property {boolean[]} warmup
 * @property {boolean[]} hidden
 */

/**
 * Benchmarks whose names differ in one number.
 * @typedef {object} Sweep
 * @property {string} pattern Their name, with "*" for the number.
 * @property {number[]} parameters At least two, rising.
 * @property {number[]} benchmarks For each parameter, a position in `View.benchmarks`.
 * @property {{target: string, time_ns: (number | null)[]}[]} series One for each target.
 */

/**
 * The rows that are fitted to one curve.
 * @typedef {object} Complexity
 * @property {string} family
 * @property {number[]} benchmarks Positions in `View.benchmarks`.
 * @property {Growth[]} series One for each target.
 */

/**
 * @typedef {object} Growth
 * @property {string} target
 * @property {string | null} curve Null, like the next two, if there is no fit.
 * @property {number | null} coefficient_ns
 * @property {number | null} rms A share of the mean time.
 * @property {string} text "1.25 ns * N lg N", or why there is no fit.
 * @property {string} rms_text
 * @property {number[]} sizes Positive and rising. The next two have an entry for each.
 * @property {number[]} time_ns
 * @property {(number | null)[]} fitted_ns
 */

/**
 * @typedef {object} Comparison
 * @property {number} margin 0.05 for 5%.
 * @property {string} tally "1 regressed, 10 unchanged".
 * @property {Verdict[]} verdicts The worst first.
 * @property {GeometricMean[]} geometric_means
 */

/**
 * @typedef {object} Verdict
 * @property {string} benchmark
 * @property {string} target
 * @property {"regressed" | "improved" | "unchanged" | "inconclusive" | "added" | "removed" |
 *   "skipped" | "error"} verdict
 * @property {string} message
 * @property {number} row A position in `View.benchmarks`.
 * @property {number} old_column A position in `View.targets`.
 * @property {number} new_column
 * @property {number | null} old_ns
 * @property {number | null} new_ns
 * @property {string} rounds_text Its two cells hold the rounds that gave it. Empty if that is all.
 * @property {string} old_text
 * @property {string} new_text
 * @property {string} change_text "+20.3%".
 * @property {Ratio | null} ratio New over old.
 * @property {Warning[]} warnings
 */

/**
 * @typedef {object} GeometricMean
 * @property {string} target
 * @property {number | null} ratio
 * @property {number} benchmarks
 * @property {boolean} paired
 * @property {string} text
 * @property {string} change_text
 */

/** @typedef {{id: string, message: string, remedy: string}} Warning */

/**
 * `where` gives the places in a few words.
 * @typedef {Warning & {where: string, places: {benchmark: string, target: string}[]}} WarningGroup
 */

export {};
