// The core module: options, sessions, analysis and reports, for portable/core.js.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/module/attempt.h"
#include "core/module/core_fields.h"
#include "core/module/node_disk.h"
#include "core/options/check_outputs.h"
#include "core/options/cut.h"
#include "core/options/output.h"
#include "core/options/saving.h"
#include "core/phases/phases.h"
#include "core/report/preview.h"
#include "core/report/text/unicode.h"
#include "model/names.h"
#include "model/results_file.h"

namespace twintick::module {
namespace {

using emscripten::val;
using model::from_text;
using model::to_text;
using Strings = std::vector<std::string>;

options::Invocation parse_texts(const std::string& caller, const std::string& arguments) {
  return options::parse(from_text<options::Caller>(caller), from_text<Strings>(arguments));
}

/// The method `name` of the JavaScript host, which `calls` reaches.
template <typename Answer>
auto host_method(const val& calls, const char* name) {
  return [&calls, name](const auto&... arguments) {
    const val answer = calls(std::string(name), to_text(arguments)...);
    if (!answer["refusal"].isUndefined()) {
      throw model::InputError(answer["refusal"].as<std::string>());
    }
    return from_text<Answer>(answer["value"].as<std::string>());
  };
}

/// `host` may be undefined.
val parse_arguments(const std::string& caller_text, const std::string& arguments, const val& host) {
  return attempt([&] {
    auto caller = from_text<options::Caller>(caller_text);
    if (!host.isUndefined()) {
      caller.host = {host_method<options::Settings>(host, "readSettings"),
                     host_method<Strings>(host, "place"),
                     host_method<options::Subject>(host, "subjectOf")};
    }
    return to_text(options::parse(caller, from_text<Strings>(arguments)));
  });
}

std::string printable_text(const std::string& text) {
  return report::printable(text);
}

val skip_messages() {
  val messages = val::object();
  for (std::size_t index = 0; index < model::skip_reason_count; ++index) {
    const auto reason = static_cast<model::SkipReason>(index);
    messages.set(std::string(name_of(reason)), std::string(message_for(reason)));
  }
  return messages;
}

val check_size(const std::string& name, double bytes) {
  return attempt([&] { model::check_results_size(name, static_cast<std::uint64_t>(bytes)); });
}

val check_files(const val& calls, const std::string& invocation, const std::string& inputs) {
  return attempt([&] {
    NodeDisk disk(calls);
    options::check_outputs(disk, from_text<options::Invocation>(invocation),
                           from_text<Strings>(inputs));
  });
}

val save_file(const val& calls, const std::string& path, const std::string& text) {
  return attempt([&] {
    NodeDisk disk(calls);
    options::save(disk, path, text);
  });
}

/// Results in the making.
class Run {
 public:
  val start(const std::string& setup_text) {
    return attempt([&] {
      auto setup = from_text<session::Setup>(setup_text);
      setup.generator = options::generator();
      plan_ = setup.plan;
      session_.emplace(setup, phases::phases_for(setup));
      return to_text(session_->next());
    });
  }

  val advance(const std::string& outcome) {
    return attempt([&] {
      session_.value().accept(from_text<session::Outcome>(outcome));
      return to_text(session_->next());
    });
  }

  val preview(std::size_t line_width) {
    return attempt([&] {
      const auto rows = session_.value().take_new_rows();
      std::string heading;
      if (rows && !widths_) {
        widths_ = report::preview_widths(session_->results().benchmarks, line_width);
        heading = report::preview_heading(*rows, *widths_);
      }
      return rows ? heading + report::preview_rows(*rows, widths_.value()) : "";
    });
  }

  val results(const std::string& load, const std::string& remote_runs) {
    return attempt([&] {
      model::Results results = session_.value().results();
      const auto other_load = session::other_load(from_text<std::vector<session::LoadSpan>>(load));
      for (model::Target& target : results.targets) {
        target.environment.other_load = other_load;
      }
      auto remotes = from_text<std::vector<report::RemoteRun>>(remote_runs);
      const auto provenance = results.targets.at(0).provenance;
      // Its one column has then only found the names.
      if (plan_.list && !remotes.empty()) {
        results.targets.clear();
        results.measurements.clear();
        results.baseline = plan_.baseline;
      }
      for (report::RemoteRun& remote : remotes) {
        report::add_remote(results, std::move(remote));
        results.targets.back().provenance = provenance;
      }
      return model::write_results(results);
    });
  }

  /// Cut short before it had a sample or an error.
  val is_empty() {
    return attempt([&] {
      const model::Results results =
          session_ ? session_->results() : model::Results{.interrupted = true};
      return options::extent_of(results) == options::Extent::Nothing &&
             std::ranges::count(results.measurements, model::Status::Error,
                                &model::Measurement::status) == 0;
    });
  }

  val listed() {
    return attempt([&] { return to_text(session_.value().listed()); });
  }

  val selected() {
    return attempt([&] { return to_text(session_.value().selected()); });
  }

  val list(bool variants) {
    return attempt([&] {
      options::Invocation invocation;
      invocation.list_variants = variants;
      return options::list_text(invocation, session_.value().selected());
    });
  }

 private:
  model::Plan plan_;
  std::optional<session::Session> session_;
  std::optional<report::PreviewWidths> widths_;
};

/// Results files, read and joined once, for any number of reports.
class Reports {
 public:
  /// `fresh`: this program has just measured them. Gives whether they are a comparison.
  val add(const std::string& name, const std::string& bytes, bool fresh) {
    return attempt([&] {
      files_.push_back({name, model::read_results(name, bytes)});
      extent_ = fresh ? options::extent_of(files_.back().results) : extent_;
      all_saved_ = all_saved_ && !fresh;
      return files_.back().results.comparison.has_value();
    });
  }

  val join() {
    return attempt([&] { results_ = report::join(std::move(files_)); });
  }

  val compare(const std::string& invocation) {
    return attempt([&] {
      results_ = options::compare_runs(std::move(files_.at(0)), std::move(files_.at(1)),
                                       from_text<options::Invocation>(invocation), all_saved_);
    });
  }

  val end_bisection(const std::string& ending) {
    return attempt([&] {
      // Ends that are one commit have not been compared.
      results_.comparison = results_.comparison.value_or(model::Comparison{});
      results_.comparison->bisection = from_text<model::BisectionEnding>(ending);
    });
  }

  val targets() {
    Strings names(results_.targets.size());
    std::ranges::transform(results_.targets, names.begin(), &model::Target::name);
    return attempt([&] { return to_text(names); });
  }

  val render(const std::string& options) {
    return attempt([&] {
      return to_object(
          options::conclude({.report = from_text<report::Options>(options)}, results_));
    });
  }

  /// Saves through `calls`, unless that is undefined.
  val finish(const std::string& text, const std::string& caller, const std::string& arguments,
             const val& calls) {
    return attempt([&] {
      auto invocation = from_text<options::Invocation>(text);
      // A classic procedure's report is a function of its flags, which JSON does not carry.
      if (invocation.command == options::Invocation::Command::Classic) {
        invocation = parse_texts(caller, arguments);
      }
      if (invocation.command == options::Invocation::Command::Report) {
        options::cut(results_, invocation);
      }
      NodeDisk disk(calls);
      return to_object(calls.isUndefined()
                           ? options::conclude(invocation, results_, extent_)
                           : options::save_and_conclude(disk, invocation, results_, extent_));
    });
  }

 private:
  std::vector<report::NamedResults> files_;
  model::Results results_;
  options::Extent extent_ = options::Extent::Whole;
  bool all_saved_ = true;
};

EMSCRIPTEN_BINDINGS(core) {
  emscripten::constant("maxResultsBytes", static_cast<double>(model::max_results_bytes));
  emscripten::function("parse", parse_arguments);
  emscripten::function("printable", printable_text);
  emscripten::function("skipMessages", skip_messages);
  emscripten::function("checkSize", check_size);
  emscripten::function("checkOutputs", check_files);
  emscripten::function("save", save_file);
  emscripten::class_<Run>("Run")
      .constructor<>()
      .function("start", &Run::start)
      .function("advance", &Run::advance)
      .function("preview", &Run::preview)
      .function("results", &Run::results)
      .function("isEmpty", &Run::is_empty)
      .function("listed", &Run::listed)
      .function("selected", &Run::selected)
      .function("list", &Run::list);
  emscripten::class_<Reports>("Reports")
      .constructor<>()
      .function("add", &Reports::add)
      .function("join", &Reports::join)
      .function("compare", &Reports::compare)
      .function("endBisection", &Reports::end_bisection)
      .function("render", &Reports::render)
      .function("targets", &Reports::targets)
      .function("conclude", &Reports::finish);
}

}  // namespace
}  // namespace twintick::module
