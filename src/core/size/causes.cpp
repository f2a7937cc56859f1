#include "core/size/causes.h"

#include <algorithm>
#include <array>

#include "core/explain/names.h"
#include "core/size/names.h"

namespace twintick::size {
namespace {

/// The first that fits a name is its cause, so a stream's type information counts as a stream's.
constexpr auto causes = std::to_array<Cause>({
    {.key = "streams",
     .title = "streams and locales",
     .why =
         "One use of a stream or a locale keeps every facet, for narrow and for wide characters.",
     .remedy = "Use <cstdio> and <charconv>, and include <iostream> nowhere. Short of that, "
               "link-time optimisation drops a part.",
     .trial = "-Oz -flto",
     .runtime_names =
         "*std::basic_*stream* *std::basic_*buf* *std::basic_ios* *std::ios_base* *std::locale* "
         "*std::*num_get* *std::*num_put* *std::*money_get* *std::*money_put* *std::moneypunct* "
         "*std::numpunct* *std::*time_get* *std::*time_put* *std::ctype* *std::codecvt* "
         "*std::collate* *std::messages* *std::__std*buf* *std::*streambuf_iterator* "
         "std::__pad_and_output std::__put_character_sequence std::__scan_keyword "
         "std::__check_grouping std::__get_up_to_n_digits std::DoIOSInit* std::istream* "
         "std::ostream*",
     .runtime_files = "locale.o locale.cpp ios.o ios.cpp ios.instantiations.* iostream.* ostream.* "
                      "fstream.* strstream.* locale_init.o *locale-inst.o"},
    {.key = "printf_floats",
     .title = "printf with floats",
     .why = "Any printf whose format might hold a float keeps the code that prints one exactly, "
            "as does scanf or strtod the code that reads one.",
     .remedy = "Where only integers and text are printed, call iprintf, fiprintf or siprintf.",
     .trial = "-Dprintf=iprintf -Dfprintf=fiprintf -Dsprintf=siprintf",
     .runtime_names = "fmt_fp pop_arg_long_double __floatscan decfloat hexfloat scanexp "
                      "__printf_fp* *strtod_l_internal *strtold_l_internal *strtof_l_internal",
     .runtime_files = "floatscan.* printf_fp.o printf_fphex.o"},
    {.key = "exceptions",
     .title = "exceptions",
     .why = "They take a runtime and tables, besides the clean-up code inside functions, which is "
            "not counted here.",
     .remedy = "If nothing needs to be caught, build without them.",
     .trial = "-fignore-exceptions",
     .anywhere = "(exception?tables) __clang_call_terminate",
     .runtime_names =
         "__cxa_throw __cxa_rethrow __cxa_*_exception* __cxa_*_catch __cxa_get_globals* "
         "__gxx_personality* _Unwind_* *std::exception* std::*_error::* *for?std::*_error "
         "*std::bad_* std::__throw_* "
         "std::terminate std::__terminate",
     .runtime_files = "cxa_exception* cxa_personality.* cxa_handlers.* cxa_default_handlers.* "
                      "Unwind-* eh_*.o unwind-*.o",
     .sections = ".gcc_except_table tag",
     .mentions = "invoke_v* invoke_i* __cxa_throw ___cxa_throw"},
    {.key = "type_information",
     .title = "type information",
     .why = "Each class with a virtual function keeps its name and its bases, for dynamic_cast "
            "and typeid.",
     .remedy = "If the code needs neither, build without it.",
     .trial = "-fno-rtti",
     .anywhere = "typeinfo?for?* typeinfo?name?for?*",
     .runtime_names = "__dynamic_cast *__cxxabiv1::__*type_info*",
     .runtime_files = "private_typeinfo.*"},
    {.key = "asyncify",
     .title = "Asyncify",
     .why = "It adds code to every function that may be on the stack during a pause, which "
            "counts here only in a difference.",
     .remedy = "Use JSPI, or tell it which calls cannot pause.",
     .trial = "-sASYNCIFY_IGNORE_INDIRECT",
     .anywhere = "asyncify_*",
     .mentions = "asyncify_start_unwind _asyncify_start_unwind"},
    {.key = "file_system",
     .title = "the file system",
     .why = "One call that takes a path, or reads standard input, brings Emscripten's file system "
            "into the script. Those tens of kilobytes count here only in a difference.",
     .remedy = "Pass the data in from JavaScript. Printing needs no file system.",
     .trial = "-sFILESYSTEM=0",
     .runtime_names = "*wasmfs::* _wasmfs_*",
     .mentions = "MEMFS NODERAWFS __syscall_openat"},
    {.key = "large_table",
     .title = "a large table",
     .why = "Data that has a value at the start is stored in the file. Where it has no name, it "
            "may also be text, or many small tables.",
     .remedy = "Compute it at start-up, narrow its type, or fetch it when it is needed.",
     .trial = ""},
    {.key = "debugging",
     .title = "debugging sections left in",
     .why = "They serve debuggers and stack traces, and the program runs the same without them.",
     .remedy = "Ship a stripped copy (llvm-strip), and keep this one for its names.",
     .trial = "-g0",
     .sections = ".debug* .zdebug* .gdb_index .symtab .strtab name"},
});

template <typename Test>
const Cause* first_cause(Test test) {
  const auto found = std::ranges::find_if(causes, test);
  return found == causes.end() ? nullptr : &*found;
}

}  // namespace

std::span<const Cause> all_causes() {
  return causes;
}

const Cause& cause_with(std::string_view key) {
  return *std::ranges::find(causes, key, &Cause::key);
}

const Cause* cause_of_name(std::string_view folded, std::string_view file, bool in_runtime) {
  using explain::matches_any;
  const std::string word = pattern_word(folded);
  return first_cause([&](const Cause& cause) {
    return matches_any(word, cause.anywhere) ||
           (in_runtime && (matches_any(word, cause.runtime_names) ||
                           (!file.empty() && matches_any(base_name(file), cause.runtime_files))));
  });
}

const Cause* cause_of_section(std::string_view name) {
  return first_cause(
      [&](const Cause& cause) { return explain::matches_any(name, cause.sections); });
}

std::string mention_of(const Cause& cause, const ShippedFile& file) {
  const auto found = std::ranges::find_if(file.mentions, [&](const std::string& word) {
    return explain::matches_any(word, cause.mentions);
  });
  return found == file.mentions.end() ? "" : *found;
}

}  // namespace twintick::size
