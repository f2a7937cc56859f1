#include "core/options/choices.h"

#include <algorithm>
#include <array>
#include <set>

#include "text/format.h"

namespace twintick::options {
namespace {

using Choices = std::vector<Choice>;
using Subjects = std::set<Subject>;

/// One that has not been made, if the command has no such flag.
const Choice& choice_of(const Choices& choices, std::string_view key) {
  static const Choice none;
  const auto found =
      std::ranges::find(choices, key, [](const Choice& choice) { return key_of(choice.flag); });
  return found == choices.end() ? none : *found;
}

bool is_typed(const Choice& choice) {
  return !choice.values.empty() && !choice.from_file;
}

void ignore_key(Choices& choices, std::string_view key) {
  std::erase_if(choices, [&](const Choice& choice) {
    return choice.from_file && key_of(choice.flag) == key;
  });
}

/// The built-in suites have no programs, so those are of the project in the folder at hand.
void give_programs_sources(Choices& choices) {
  const Choice& programs = choice_of(choices, "program");
  for (Choice& choice : choices) {
    if (key_of(choice.flag) == "sources" && choice.values.empty() && !programs.values.empty()) {
      choice.values = {"."};
      choice.from_file = programs.from_file;
    }
  }
}

void ignore_keys_of_other_uses(Choices& choices, Invocation::Command command,
                               const Invocation& typed) {
  if (command == Invocation::Command::Compare) {
    if (typed.inputs.size() == 2) {
      ignore_key(choices, "base");
    }
    // The files of one suite are not the two sides of a comparison.
    if (choice_of(choices, "base").values.empty()) {
      ignore_key(choices, "sources");
    }
  }
  if (command == Invocation::Command::Size) {
    // What benchmarks read does not ship.
    ignore_key(choices, "data");
    // The gate's revision counts only where there is a gate on size.
    if (choice_of(choices, "size-margin").values.empty() || !typed.old.empty()) {
      ignore_key(choices, "base");
    }
  }
  if (command == Invocation::Command::History && choice_of(choices, "from").values.empty()) {
    // A report shows all that has been measured, on whichever machine.
    ignore_key(choices, "targets");
  }
  if (command == Invocation::Command::Explain) {
    // The gate's revision is not what a run asks to have explained, and the run's results stay.
    ignore_key(choices, "base");
    ignore_key(choices, "out");
    if (!typed.base.empty() || !typed.old.empty()) {
      ignore_key(choices, "build");
    }
  }
}

Subjects subjects_of(const Host& host, const Choice& inputs, const std::string& file_folder,
                     Invocation::Command command) {
  Subjects subjects;
  for (const std::string& path :
       host.place(Paths::Whole, inputs.values, inputs.from_file ? file_folder : "")) {
    const Subject subject = host.subject_of(path);
    // To any other command it is a mistaken source, and the builder can say why.
    const bool takes_it = subject != Subject::Results || command == Invocation::Command::Compare ||
                          command == Invocation::Command::Size;
    subjects.insert(takes_it ? subject : Subject::Sources);
  }
  return subjects.empty() ? Subjects{Subject::BuiltIn} : subjects;
}

/// A flag that was dropped in silence would make a figure look like what it is not, so a typed one
/// is refused. A file is written once for all uses, so its keys are only left out.
void remove_idle_choices(Choices& choices, const Subjects& subjects, Invocation::Command command) {
  const std::array lacks{command == Invocation::Command::Size ? "source files, not a built one"
                                                              : "a side to measure, not two files",
                         "source files; a bundle has been built already",
                         "source files; the built-in suites take only --build"};
  if (subjects == Subjects{Subject::Results}) {
    ignore_key(choices, "targets");
  }
  std::erase_if(choices, [&](const Choice& choice) {
    const Flag& flag = choice.flag;
    // Both sides of a comparison need the columns of each build.
    const bool spoilt = flag.needs == Subject::BuiltIn && subjects.contains(Subject::Bundle);
    const Subject subject = spoilt ? Subject::Bundle : *subjects.rbegin();
    const bool off = choice.values.empty() ||
                     (flag.kind == Flag::Kind::Switch && choice.values.back() == "false");
    if (subject < flag.needs && !off && !choice.from_file) {
      throw model::InputError(text::format("{} needs {}",
                                           flag.names.empty() ? "a compiler flag" : flag.names,
                                           lacks.at(static_cast<std::size_t>(subject))));
    }
    return subject < flag.needs;
  });
}

/// A suite that the file describes runs from the file's folder, as if the command were given there.
/// Whichever paths were written for the other folder are led to the same files.
/// Returns the folder to work in.
std::string lead_to_one_folder(const Host& host, Choices& choices, const std::string& file_folder) {
  // The names of data and a program's arguments are also what is opened, so they cannot be changed.
  const Choice& data = choice_of(choices, "data");
  const bool moves = data.from_file || choice_of(choices, "program").from_file ||
                     (choice_of(choices, "sources").from_file && !is_typed(data));
  for (Choice& choice : choices) {
    if (choice.flag.paths != Paths::None && choice.from_file != moves) {
      choice.values = host.place(choice.flag.paths, choice.values, moves ? "" : file_folder);
    }
  }
  return moves ? file_folder : "";
}

}  // namespace

bool take_choices(const Host& host, const Flags& known, Choices choices, const Invocation& typed,
                  Invocation& invocation) {
  const Settings settings = host.read_settings(typed.config);
  model::PolicyRequest& policy = invocation.plan.policy;
  apply_settings(settings, known, choices, policy.margins);
  give_programs_sources(choices);
  ignore_keys_of_other_uses(choices, invocation.command, typed);
  const Subjects subjects =
      subjects_of(host, choice_of(choices, "sources"), settings.folder, invocation.command);
  remove_idle_choices(choices, subjects, invocation.command);
  if (invocation.command == Invocation::Command::Size &&
      choice_of(choices, "base").values.empty() && choice_of(choices, "old").values.empty()) {
    ignore_key(choices, "size-margin");
  }
  if (!settings.folder.empty()) {
    invocation.folder = lead_to_one_folder(host, choices, settings.folder);
  }
  for (const Choice& choice : choices) {
    std::ranges::for_each(choice.values, choice.flag.take);
  }
  invocation.inputs_from_file = choice_of(choices, "sources").from_file;
  invocation.config = settings.file.empty() ? "" : host.place(Paths::Whole, {settings.file}, "")[0];
  // What the command line fails on by name, the file does not allow.
  if (choice_of(choices, "allow").from_file) {
    std::erase_if(policy.allow, [&](model::Concern concern) {
      return std::ranges::count(typed.plan.policy.fail_on, concern) > 0;
    });
  }
  return *subjects.begin() >= Subject::BuiltIn;
}

}  // namespace twintick::options
