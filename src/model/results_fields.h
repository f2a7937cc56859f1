#pragma once

#include "model/json/codec.h"
#include "model/limits.h"
#include "model/profile_fields.h"
#include "model/results.h"

// The results in JSON. The protocol shares the parts that a measuring process sends.

namespace twintick::model {

/// Over thirty years: a longer time is damage, and sums of shorter ones cannot overflow.
inline constexpr double max_ns = 1e18;
inline constexpr Rule required_time = required.within(0, max_ns);
inline constexpr Rule sparse_time = sparse.within(0, max_ns);
inline constexpr Rule sparse_amount = sparse.within(0, always.max);

template <>
inline constexpr auto names<Status> = std::array{"ok", "skipped", "error"};

template <>
inline constexpr auto names<SkipReason> =
    std::array{"other",        "not_registered", "no_jspi",     "bun_threads",
               "not_isolated", "main_thread",    "no_memory64", "not_isolated_main_thread"};
static_assert(names<SkipReason>.size() == skip_reason_count);

template <>
inline constexpr auto names<CounterKind> =
    std::array{"plain", "per_iteration", "rate", "inverse_rate"};

template <>
inline constexpr auto names<Bias> = std::array{"none", "low", "high"};

template <>
inline constexpr auto names<Spanned> = std::array{"no", "for_others", "for_itself"};

template <>
inline constexpr auto names<Sampling> = std::array{"calls", "slices"};

template <>
inline constexpr auto names<Concern> = std::array{"checksum",    "inputs", "removed",   "skipped",
                                                  "allocations", "empty",  "unchecked", "size"};

template <>
inline void decode(const Field& field, Concern& value, const Rule& /*rule*/) {
  value = field.text() == empty_as_nothing ? Concern::Empty
                                           : static_cast<Concern>(field.choice(names<Concern>));
}

template <>
inline constexpr auto names<BisectionEnding::Outcome> = std::array{"found", "alike", "undecided"};

template <>
inline constexpr auto names<ThreadRule> = std::array{"unstated", "all_threads", "per_thread"};

template <>
inline constexpr auto names<RowKind> =
    std::array{"loop", "program", "printed", "script", "startup", "phase"};

template <>
inline constexpr auto names<Curve> =
    std::array{"none", "1", "n", "n_squared", "n_cubed", "log_n", "n_log_n", "best", "own"};

template <>
inline constexpr const char* leading_column<Sample> = "iterations";

template <>
inline constexpr auto fields<Sample> = [](auto& self, auto visit) {
  visit("cpu_ns", self.cpu_ns, sparse_time);
  visit("elapsed_ns", self.elapsed_ns, required_time);
  visit("hidden", self.hidden, sparse);
  visit("iterations", self.iterations, required.within(1, always.max));
  visit("pauses", self.pauses, sparse);
};

template <>
inline constexpr auto fields<Counter> = [](auto& self, auto visit) {
  visit("instrument", self.instrument, sparse);
  visit("kind", self.kind, required);
  visit("name", self.name, required);
  visit("reason", self.reason, sparse, "Why the value is null.");
  visit("unit", self.unit, sparse);
  visit("value", self.value);
};

template <>
inline constexpr auto fields<Round> = [](auto& self, auto visit) {
  visit(
      "bias", self.bias, sparse,
      "How the figure stands to that of one long call, where the two could not be made to agree.");
  visit("bytes_per_iteration", self.bytes_per_iteration, sparse_amount);
  visit("checksum", self.checksum, sparse);
  visit("checksum_iterations", self.checksum_iterations, sparse);
  visit("checksum_tolerance", self.checksum_tolerance, sparse.within(0, 1),
        "If present, the checksum is the bits of a double, and two may differ by this share of the "
        "larger.");
  visit("clock_step_ns", self.clock_step_ns, required_time);
  visit("count_dependent", self.count_dependent, sparse);
  visit("counters", self.counters, sparse);
  visit("first_call_ns", self.first_call_ns, sparse_time,
        "Of a benchmark in JavaScript: the call that came before all others.");
  visit("first_iteration_ns", self.first_iteration_ns, sparse_time,
        "The least that the first iteration of a call took; or what that of the first call took, "
        "if cold code cannot account for it.");
  visit("index", self.index, required);
  visit("items_per_iteration", self.items_per_iteration, sparse_amount);
  visit("lead_in", self.lead_in, sparse,
        "Untimed batches before each sample, which undid the turns of other columns.");
  visit("manual_time", self.manual_time, sparse);
  visit("once", self.once, sparse, "The function was called only once.");
  visit("one_turn", self.one_turn, sparse,
        "The samples were taken in a row, with no turns in between.");
  visit("own_curve", self.own_curve, sparse, "The benchmark's own curve at problem_size.");
  visit("peak_memory_bytes", self.peak_memory_bytes, sparse);
  visit("period", self.period, sparse.within(1, 1e18),
        "How many iterations apart its own rare work comes, if that is regular.");
  visit("pinned_cpu", self.pinned_cpu, sparse);
  visit("problem_size", self.problem_size, sparse);
  visit("samples", self.samples, required, "Entry i of each array describes batch i.");
  visit("settled", self.settled, sparse.usually(1));
  visit("sliced", self.sliced, sparse, "The samples are slices of one call.");
  visit("spanned", self.spanned, sparse,
        "The samples cover a stretch with its due share of rare work, this column's own or "
        "another's. The round's time is then their total over their iterations.");
  visit("warm_start", self.warm_start, sparse,
        "A benchmark of the same family ran earlier in this process, so the first calls were not "
        "cold.");
  visit("warmup", self.warmup, sparse, "Entry i of each array describes batch i.");
};

template <>
inline constexpr auto fields<Environment> = [](auto& self, auto visit) {
  visit("clock", self.clock, sparse);
  visit("clock_read_ns", self.clock_read_ns, sparse_time);
  visit("clock_step_ns", self.clock_step_ns, sparse_time);
  visit("compiler", self.compiler, sparse);
  visit("cores", self.cores, sparse);
  visit("cpu", self.cpu, sparse);
  visit("empty_loop_ns", self.empty_loop_ns, sparse_time);
  visit("engine", self.engine, sparse);
  visit("engine_flags", self.engine_flags, sparse);
  visit("engine_version", self.engine_version, sparse);
  visit("flags", self.flags, sparse);
  visit("os", self.os, sparse);
  visit("other_load", self.other_load, sparse.within(0, 1),
        "The share of all cores that other programs used.");
  visit("sampling", self.sampling, sparse,
        "How the runner takes samples: a call each (the default), or slices of one call where it "
        "can.");
  visit("standard_library", self.standard_library, sparse);
};

template <>
inline constexpr auto fields<Benchmark> = [](auto& self, auto visit) {
  visit("name", self.name, required);
  visit("unit", self.unit, sparse);
  visit("costs_more_than", self.costs_more_than, sparse);
  visit("loop_only", self.loop_only, sparse);
  visit("threads", self.threads, sparse.usually(1).within(1, max_threads));
  visit("suite", self.suite, sparse);
  visit("thread_rule", self.thread_rule, sparse,
        "With per_thread, reports give the time of one thread's iteration. Samples always count "
        "the iterations of all threads.");
  visit("curve", self.curve, sparse,
        "What the rows of one family are fitted to, over their rounds' problem_size.");
  visit("family", self.family, sparse);
  visit("kind", self.kind, sparse,
        "What a sample is of: a loop (the default), one invocation of a program, or a time that a "
        "program has printed.");
};

template <>
inline constexpr auto fields<BuildFigure> = [](auto& self, auto visit) {
  visit("name", self.name, required);
  visit("value", self.value, required.within(0, 1e18));
};

template <>
inline constexpr auto fields<Module> = [](auto& self, auto visit) {
  visit("suite", self.suite, required);
  visit("variant", self.variant, required);
  visit("bytes", self.bytes, required);
  visit("startup_ns", self.startup_ns, always.within(0, max_ns), "One entry per launch.");
  visit("link_flags", self.link_flags, sparse);
  visit("figures", self.figures, sparse,
        "What the build measured: code_bytes, shipped_bytes and compressed_bytes. Without "
        "shipped_bytes, the others are less those of an empty suite.");
};

template <>
inline constexpr auto fields<Provenance> = [](auto& self, auto visit) {
  visit("commit", self.commit, sparse);
  visit("dirty", self.dirty, sparse);
  visit("sources_digest", self.sources_digest, sparse);
  visit("data_digest", self.data_digest, sparse);
  visit("label", self.label, sparse);
};

template <>
inline constexpr auto fields<Target> = [](auto& self, auto visit) {
  visit("name", self.name, required);
  visit("build", self.build, sparse, "The label of its --build.");
  visit("runs_on", self.runs_on, sparse, "Its name without that label.");
  visit("pairing", self.pairing, always,
        "Targets with the same text here, if not empty, were sampled in lock-step.");
  visit("environment", self.environment, always, "What is not known is left out.");
  visit("modules", self.modules);
  visit("provenance", self.provenance, sparse,
        "Which code and data the target ran. What is not known is left out.");
  visit("run", self.run, sparse, "In joined runs, the name of its own.");
  visit("created", self.created, sparse, "In joined runs, the date of its own.");
};

template <>
inline constexpr auto fields<Allocations> = [](auto& self, auto visit) {
  visit("iterations", self.iterations, sparse);
  visit("counts", self.counts, sparse.within(0, 1e18));
  visit("bytes", self.bytes, sparse.within(0, 1e30));
  visit("reason", self.reason, sparse);
};

template <>
inline constexpr auto fields<Measurement> = [](auto& self, auto visit) {
  visit("benchmark", self.benchmark, required);
  visit("target", self.target, required);
  visit("status", self.status, required);
  visit("skip_reason", self.skip_reason, sparse,
        "Only for a skip. Where it is absent, the reader derives it from the message.");
  visit("message", self.message, sparse);
  visit("missing_files", self.missing_files, sparse,
        "What the benchmark looked for and the target was not given; * stands for any.");
  visit("missing_variables", self.missing_variables, sparse);
  visit("label", self.label, sparse);
  visit("optimised", self.optimised, sparse.usually(1));
  visit("module", self.module, sparse, "A position in its target's modules.");
  visit("reference", self.reference, sparse, "The benchmark that took turns with this one.");
  visit("allocations", self.allocations, sparse,
        "Per iteration, from untimed calls; an entry for each repeat, or else a reason.");
  visit("rounds", self.rounds, always.line_per_entry(), "Each is what one fresh process measured.");
  visit("reference_rounds", self.reference_rounds, sparse.line_per_entry());
  visit("profile", self.profile, sparse,
        "Where the timed loop spent its time, from twintick explain; or else a reason.");
  visit("over_optimised", self.over_optimised, sparse.within(0, 1e18),
        "Of a program on an engine: its time in a fresh instance, over that in optimised code.");
};

template <>
inline constexpr auto fields<Sides> = [](auto& self, auto visit) {
  visit("target", self.target, required);
  visit("old_side", self.old_side, required);
  visit("new_side", self.new_side, required);
};

template <>
inline constexpr auto fields<Allowance> = [](auto& self, auto visit) {
  visit("benchmark", self.benchmark, required);
  visit("margin", self.margin, sparse.within(0, 1e6));
  visit("accepted", self.accepted, sparse);
  visit("excused", self.excused, sparse, "No reason of fail_on counts for it.");
};

template <>
inline constexpr auto fields<Policy> = [](auto& self, auto visit) {
  visit("fail_on", self.fail_on, sparse,
        "Every reason that fails the gate. nothing is read as empty.");
  visit("allowances", self.allowances, sparse,
        "The benchmarks that have their own margin, or whose regression is accepted.");
  visit("lost_targets", self.lost_targets, sparse,
        "The old side was measured on these, and the new side was not.");
  visit("size_margin", self.size_margin, sparse.within(0, 1e6),
        "By how much a compressed size may grow: 0.01 for 1%.");
};

template <>
inline constexpr auto fields<Commit> = [](auto& self, auto visit) {
  visit("hash", self.hash, required);
  visit("subject", self.subject);
};

template <>
inline constexpr auto fields<BisectionEnding> = [](auto& self, auto visit) {
  visit("outcome", self.outcome, required);
  visit("message", self.message);
  visit("commits", self.commits);
};

template <>
inline constexpr auto fields<Comparison> = [](auto& self, auto visit) {
  visit("margin", self.margin, required.within(0, 1e6), "0.05 for 5%.");
  visit("screening_rounds", self.screening_rounds, required);
  visit("looks", self.looks, sparse.usually(1).within(1, 100),
        "How many chances to end early the confirming rounds of a close pair had.");
  visit("sides", self.sides, required);
  visit("policy", self.policy);
  visit("other_p_values", self.other_p_values, sparse.within(0, 1),
        "Of the tests in rows that twintick report has cut away.");
  visit("bisection", self.bisection, sparse,
        "How twintick bisect ended. The commits are the one that was found, or those that may be "
        "it.");
};

template <>
inline constexpr auto fields<Shards> = [](auto& self, auto visit) {
  visit("numbers", self.numbers, required.within(1, max_shards));
  visit("count", self.count, required.within(1, max_shards));
  visit("selection", self.selection, sparse, "The benchmarks of all shards, in order.");
};

template <>
inline constexpr auto fields<Results> = [](auto& self, auto visit) {
  visit("generator", self.generator);
  visit("created", self.created, always, "ISO 8601, UTC.");
  visit("baseline", self.baseline, always, "The target that ratios divide by, or empty.");
  visit("relative_to", self.relative_to, sparse, "The benchmark that ratios divide by instead.");
  visit("interrupted", self.interrupted);
  visit("notes", self.notes);
  visit("comparison", self.comparison, sparse);
  visit("shards", self.shards, sparse, "The parts that these are of a run with --shard.");
  visit("targets", self.targets, required.line_per_entry());
  visit("benchmarks", self.benchmarks, required.line_per_entry());
  visit("measurements", self.measurements, required.line_per_entry(),
        "Each is one benchmark on one target.");
};

}  // namespace twintick::model
