#pragma once

#include "core/options/disk.h"
#include "core/options/invocation.h"
#include "core/options/output.h"
#include "core/report/remote.h"
#include "core/search/bisection.h"
#include "core/session/action.h"
#include "core/session/load.h"
#include "core/size/fields.h"
#include "model/protocol/message_fields.h"

// What the core module and JavaScript exchange. `npm run generate` declares it for JavaScript.

namespace twintick::model {

template <>
inline constexpr auto names<options::Caller::Kind> = std::array{"twintick", "native", "wasm"};

template <>
inline constexpr auto names<options::Invocation::Command> =
    std::array{"help",  "run",    "classic", "report", "compare", "build",
               "serve", "bisect", "explain", "size",   "history"};

template <>
inline constexpr auto names<options::Subject> =
    std::array{"results", "bundle", "built_in", "sources"};

template <>
inline constexpr auto names<options::Paths> =
    std::array{"none", "whole", "in_words", "in_texts", "in_builds"};

template <>
inline constexpr auto names<session::Action::Kind> =
    std::array{"launch", "request", "close", "done"};

template <>
inline constexpr auto names<session::Outcome::Kind> =
    std::array{"ok", "crashed", "timed_out", "unavailable"};

template <>
inline constexpr auto names<session::Crash::Cause> = std::array{"told",
                                                                "signal",
                                                                "exit",
                                                                "not_started",
                                                                "channel_misused",
                                                                "stack_overflow",
                                                                "engine_stack_overflow",
                                                                "main_returned",
                                                                "nothing_to_resume",
                                                                "cpp_exception",
                                                                "data_changed",
                                                                "trap",
                                                                "abort",
                                                                "script_error",
                                                                "worker_failed",
                                                                "browser_failed",
                                                                "out_of_memory",
                                                                "files_too_large",
                                                                "no_thread",
                                                                "main_unseen",
                                                                "no_times",
                                                                "bad_time",
                                                                "too_much_output"};

template <>
inline constexpr auto names<options::FileFacts::Kind> =
    std::array{"missing", "file", "folder", "other"};

template <>
inline constexpr auto names<options::SettingValue::Type> =
    std::array{"text", "number", "boolean", "other"};

template <>
inline constexpr auto fields<PatternMargin> = [](auto& self, auto visit) {
  visit("pattern", self.pattern);
  visit("margin", self.margin);
};

template <>
inline constexpr auto fields<PolicyRequest> = [](auto& self, auto visit) {
  visit("fail_on", self.fail_on);
  visit("margins", self.margins);
  visit("accept", self.accept);
  visit("allow", self.allow);
  visit("usual", self.usual);
  visit("all", self.all);
  visit("size_margin", self.size_margin);
};

template <>
inline constexpr auto fields<model::Plan> = [](auto& self, auto visit) {
  visit("names", self.names);
  visit("filter", self.filter);
  visit("negatable", self.negatable);
  visit("all", self.all);
  visit("list", self.list);
  visit("arguments", self.arguments);
  visit("procedure", self.procedure);
  visit("rounds", self.rounds);
  visit("timeout_seconds", self.timeout_seconds);
  visit("long_call_seconds", self.long_call_seconds);
  visit("memory_mib", self.memory_mib);
  visit("baseline", self.baseline);
  visit("margin", self.margin);
  visit("policy", self.policy);
  visit("label", self.label);
  visit("relative_to", self.relative_to);
  visit("disassemble", self.disassemble);
  visit("shards", self.shards);
};

template <>
inline constexpr auto fields<search::BisectionStep> = [](auto& self, auto visit) {
  visit("ending", self.ending);
  visit("old_commit", self.old_commit);
  visit("new_commit", self.new_commit);
  visit("plan", self.plan);
  visit("target", self.target);
  visit("text", self.text);
};

template <>
inline constexpr auto fields<options::SettingValue> = [](auto& self, auto visit) {
  visit("type", self.type, required);
  visit("text", self.text, required);
  visit("line", self.line, required);
};

template <>
inline constexpr auto fields<options::Setting> = [](auto& self, auto visit) {
  visit("key", self.key, required);
  visit("line", self.line, required);
  visit("is_list", self.is_list, required);
  visit("values", self.values, required);
};

template <>
inline constexpr auto fields<options::Settings> = [](auto& self, auto visit) {
  visit("file", self.file);
  visit("folder", self.folder);
  visit("entries", self.entries);
};

template <>
inline constexpr auto fields<report::Terminal> = [](auto& self, auto visit) {
  visit("width", self.width);
  visit("colour", self.colour);
};

template <>
inline constexpr auto fields<options::Screen> = [](auto& self, auto visit) {
  visit("is_terminal", self.is_terminal);
  visit("columns", self.columns);
  visit("no_color", self.no_color);
  visit("term", self.term);
  visit("columns_variable", self.columns_variable);
};

template <>
inline constexpr auto fields<report::Options> = [](auto& self, auto visit) {
  visit("format", self.format);
  visit("scale", self.scale);
  visit("baseline", self.baseline);
  visit("relative_to", self.relative_to);
  visit("verbose", self.verbose);
  visit("terminal", self.terminal);
};

template <>
inline constexpr auto fields<options::Caller> = [](auto& self, auto visit) {
  visit("kind", self.kind, required);
  visit("name", self.name, required);
  visit("suites", self.suites);
  visit("screen", self.screen);
};

template <>
inline constexpr auto fields<options::Variable> = [](auto& self, auto visit) {
  visit("name", self.name);
  visit("value", self.value);
};

template <>
inline constexpr auto fields<HistoryRequest> = [](auto& self, auto visit) {
  visit("from", self.from);
  visit("to", self.to);
  visit("file", self.file);
  visit("least_step", self.least_step);
};

template <>
inline constexpr auto fields<options::Invocation> = [](auto& self, auto visit) {
  visit("command", self.command);
  visit("text", self.text);
  visit("inputs", self.inputs);
  visit("inputs_from_file", self.inputs_from_file);
  visit("suites", self.suites);
  visit("plan", self.plan);
  visit("list_variants", self.list_variants);
  visit("clock", self.clock);
  visit("report", self.report);
  visit("out", self.out);
  visit("report_out", self.report_out);
  visit("report_out_format", self.report_out_format);
  visit("ticker", self.ticker);
  visit("targets", self.targets);
  visit("capabilities", self.capabilities);
  visit("compiler_flags", self.compiler_flags);
  visit("native_flags", self.native_flags);
  visit("wasm_flags", self.wasm_flags);
  visit("builds", self.builds);
  visit("definitions", self.definitions);
  visit("native_definitions", self.native_definitions);
  visit("wasm_definitions", self.wasm_definitions);
  visit("preset", self.preset);
  visit("programs", self.programs);
  visit("make", self.make);
  visit("stdin_file", self.stdin_file);
  visit("times", self.times);
  visit("checksum", self.checksum);
  visit("watch", self.watch);
  visit("data", self.data);
  visit("env", self.env);
  visit("threads", self.threads);
  visit("output_folder", self.output_folder);
  visit("host", self.host);
  visit("port", self.port);
  visit("new_margin", self.new_margin);
  visit("config", self.config);
  visit("folder", self.folder);
  visit("base", self.base);
  visit("old", self.old);
  visit("as_explain", self.as_explain);
  visit("good", self.good);
  visit("bad", self.bad);
  visit("size", self.size);
  visit("history", self.history);
};

template <>
inline constexpr auto fields<options::Output> = [](auto& self, auto visit) {
  visit("text", self.text);
  visit("diagnostics", self.diagnostics);
  visit("hint", self.hint);
  visit("status", self.status);
  visit("saved", self.saved);
  visit("refusal", self.refusal);
};

template <>
inline constexpr auto fields<session::BuildFailure> = [](auto& self, auto visit) {
  visit("variant", self.variant, required);
  visit("message", self.message, required);
};

template <>
inline constexpr auto fields<session::Suite> = [](auto& self, auto visit) {
  visit("name", self.name, required);
  visit("variants", self.variants, required);
  visit("failures", self.failures);
  visit("modules", self.modules);
};

template <>
inline constexpr auto fields<session::Column> = [](auto& self, auto visit) {
  visit("provenance", self.provenance);
  visit("name", self.name, required);
  visit("suites", self.suites, required);
  visit("build", self.build);
  visit("runs_on", self.runs_on);
  visit("usual_of", self.usual_of);
};

template <>
inline constexpr auto fields<session::Setup> = [](auto& self, auto visit) {
  visit("plan", self.plan, required);
  visit("columns", self.columns, required);
  visit("lockstep", self.lockstep);
  visit("sides", self.sides);
  visit("seed", self.seed);
  visit("free_bytes", self.free_bytes);
  visit("created", self.created);
};

template <>
inline constexpr auto fields<session::Action> = [](auto& self, auto visit) {
  visit("kind", self.kind);
  visit("column", self.column);
  visit("slot", self.slot);
  visit("suite", self.suite);
  visit("variant", self.variant);
  visit("program_row", self.program_row);
  visit("arguments", self.arguments);
  visit("layout", self.layout);
  visit("extra_threads", self.extra_threads);
  visit("memory_mib", self.memory_mib);
  visit("profile", self.profile);
  visit("request", self.request);
  visit("timeout_seconds", self.timeout_seconds);
  visit("round", self.round);
  visit("progress", self.progress);
  visit("stage", self.stage);
  visit("activity", self.activity);
};

template <>
inline constexpr auto fields<session::Crash> = [](auto& self, auto visit) {
  visit("cause", self.cause, required);
  visit("detail", self.detail);
  visit("status", self.status);
  visit("last_output", self.last_output);
  visit("memory_mib", self.memory_mib);
};

template <>
inline constexpr auto fields<session::PrintedTime> = [](auto& self, auto visit) {
  visit("name", self.name, required);
  visit("ns", self.ns, required_time);
};

template <>
inline constexpr auto fields<session::Outcome> = [](auto& self, auto visit) {
  visit("kind", self.kind, required);
  visit("crash", self.crash);
  visit("skip_reason", self.skip_reason);
  visit("message", self.message);
  visit("missing_files", self.missing_files);
  visit("missing_variables", self.missing_variables);
  visit("seconds", self.seconds);
  visit("hello", self.hello);
  visit("module_bytes", self.module_bytes);
  visit("startup_ns", self.startup_ns);
  visit("pinned_cpu", self.pinned_cpu);
  visit("reply", self.reply);
  visit("printed", self.printed);
  visit("tab_hidden", self.tab_hidden);
  visit("profile", self.profile);
};

template <>
inline constexpr auto fields<session::LoadReading> = [](auto& self, auto visit) {
  visit("wall_seconds", self.wall_seconds, required);
  visit("busy_seconds", self.busy_seconds, required);
  visit("own_seconds", self.own_seconds, required);
  visit("processors", self.processors, required);
};

template <>
inline constexpr auto fields<session::LoadSpan> = [](auto& self, auto visit) {
  visit("first", self.first, required);
  visit("last", self.last, required);
};

template <>
inline constexpr auto fields<report::RemoteRun> = [](auto& self, auto visit) {
  visit("name", self.name, required);
  visit("results", self.results);
  visit("failure", self.failure);
  visit("interrupted", self.interrupted);
  visit("note", self.note);
  visit("engine_version", self.engine_version);
  visit("rounds", self.rounds, required);
};

template <>
inline constexpr auto fields<options::FileFacts> = [](auto& self, auto visit) {
  visit("kind", self.kind);
  visit("identity", self.identity);
  visit("real_path", self.real_path);
  visit("permissions", self.permissions);
  visit("bytes", self.bytes);
};

}  // namespace twintick::model
