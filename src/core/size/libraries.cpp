#include "core/size/libraries.h"

#include <algorithm>
#include <array>

#include "core/explain/names.h"
#include "core/size/names.h"

namespace twintick::size {
namespace {

using explain::matches_any;

constexpr std::string_view own_code = "own code";

/// Each member after the name is a list of patterns.
struct Runtime {
  std::string_view name;
  std::string_view archives;
  std::string_view files;
  /// These are its own even in a user's object, as a template's instances are.
  std::string_view scopes;
  /// For a file that does not tell where its functions come from.
  std::string_view functions;
};

/// The first that fits counts.
constexpr auto runtimes = std::to_array<Runtime>({
    {"allocator", "libdlmalloc* libemmalloc* libmimalloc* libjemalloc* libtcmalloc*",
     "*dlmalloc.c *emmalloc.c */mimalloc/* malloc.o", "",
     "malloc free calloc realloc memalign aligned_alloc posix_memalign sbrk dlmalloc* dlfree "
     "dlcalloc dlrealloc* dlmemalign dlposix_memalign emmalloc_* mi_* _mi_* "
     "emscripten_builtin_malloc "
     "emscripten_builtin_free emscripten_builtin_calloc emscripten_builtin_realloc "
     "emscripten_builtin_memalign internal_memalign dispose_chunk try_realloc_chunk prepend_alloc "
     "_int_malloc _int_free _int_realloc sysmalloc"},
    {"embind", "libembind*",
     "*/embind/* */emscripten/bind.h */emscripten/val.h */emscripten/wire.h", "emscripten::*",
     "_embind_* __getTypeName"},
    {"libc++", "libc++* libstdc++* libsupc++* libunwind* libgcc_eh*",
     "*/libcxx/* */libcxxabi/* */libunwind/* */include/c++/* */libstdc++-v3/*",
     "std::* __gnu_cxx::* __cxxabiv1::* itanium_demangle::*",
     "__cxa_* __gxx_* _Unwind_* __dynamic_cast operator?new* operator?delete* abort_message"},
    {"compiler-rt", "libcompiler_rt* libclang_rt* libgcc*",
     "*/compiler-rt/* */libgcc/* crtbegin* crtend*", "",
     "__*ti3 __*tf3 __*tf2 __*di3 __*ti4 __*sc3 __*dc3 __trunc*f2 __fix*i __float*f __wasm_setjmp* "
     "__wasm_longjmp"},
    {"libc", "libc.a libc-* libc_* libm.a libm-* libpthread* libprintf_long_double*",
     "*/musl/* */wasi-libc/* */libc-top-half/* */libc-bottom-half/* */system/lib/libc/* */glibc* "
     "*crt1*.o crti.o crtn.o",
     "",
     "printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf asprintf vasprintf "
     "iprintf fiprintf siprintf vfiprintf __small_* __vfprintf_internal printf_core fmt_fp fmt_u "
     "pop_arg* sn_write scanf fscanf sscanf vfscanf vsscanf __intscan __floatscan __shgetc __shlim "
     "decfloat hexfloat scanexp puts putchar fputs fputc fgets fgetc getc ungetc fopen fclose "
     "fread "
     "fwrite fflush fseek fseeko ftell ftello __fseeko* __ftello* __fwritex __fdopen __fmodeflags "
     "__stdio_* __towrite __toread __uflow __overflow __syscall_ret __errno_location memcpy "
     "memmove "
     "memset memcmp memchr __memcpy __memset __memrchr strlen strnlen strcmp strncmp strcasecmp "
     "strncasecmp strcpy strncpy __stpcpy __stpncpy strcat strncat strchr strrchr __strchrnul "
     "strstr "
     "twoway_strstr strspn strcspn strdup strtok strerror strtol strtoll strtoul strtoull strtod "
     "strtof strtold strtox atoi atol atof strftime __strftime_* qsort __qsort_r bsearch getenv "
     "wcrtomb mbrtowc mbtowc wctomb mbsrtowcs mbsnrtowcs wcsrtombs wcsnrtombs wcslen wmem* sin "
     "sinf "
     "cos cosf tan tanf asin asinf acos acosf atan atanf atan2 atan2f sinh cosh tanh exp expf exp2 "
     "exp2f expm1 log logf log2 log2f log10 log10f log1p pow powf cbrt cbrtf hypot hypotf fmod "
     "fmodf "
     "fmodl frexp frexpl ldexp scalbn scalbnl modf fma round roundf __rem_pio2* __sin __sindf "
     "__cos "
     "__cosdf __tan __tandf __math_* __libc_* _IO_* _dl_* _nl_* __gconv* _start"},
    {"emscripten",
     "libwasmfs* libstubs* libnoexit* libhtml5* libGL* libal* libsockets* libstandalonewasm* "
     "libfetch*",
     "*/system/lib/* (linker)", "wasmfs::*",
     "__wasm_* emscripten_* _emscripten_* asyncify_* dynCall_* legalstub$* legalfunc$* stackSave "
     "stackRestore stackAlloc setThrew"},
});

std::string_view runtime_with(std::string_view Runtime::*patterns, std::string_view text) {
  const auto found = std::ranges::find_if(
      runtimes, [&](const Runtime& each) { return matches_any(text, each.*patterns); });
  return text.empty() || found == runtimes.end() ? "" : found->name;
}

bool uses_libcxx(const ShippedFile& file) {
  return file.role == ShippedFile::Role::Wasm ||
         std::ranges::any_of(file.pieces, [](const Piece& piece) {
           return piece.name.find("std::__1::") != std::string::npos;
         });
}

}  // namespace

Libraries::Libraries(const ShippedFile& file)
    : standard_library_(uses_libcxx(file) ? "libc++" : "libstdc++") {
  for (const PieceSource& source : file.sources) {
    const std::string_view archive = base_name(source.archive);
    const std::string_view by_archive = runtime_with(&Runtime::archives, archive);
    // A C library holds an allocator, but a user's archive holds no part of the runtime.
    const bool may_be_runtime = archive.empty() || by_archive == "libc";
    const std::string_view by_file =
        may_be_runtime ? runtime_with(&Runtime::files, source.file) : "";
    const std::string_view found = by_file.empty() ? by_archive : by_file;
    of_sources_.push_back(found.empty() ? Library{std::string(archive.empty() ? own_code : archive)}
                                        : runtime(found));
  }
}

Library Libraries::runtime(std::string_view name) const {
  return {std::string(name == "libc++" ? standard_library_ : name), true};
}

Library Libraries::of(const Piece& piece, std::string_view name) const {
  if (piece.source && of_sources_.at(*piece.source).is_runtime) {
    return of_sources_[*piece.source];
  }
  const std::string word = pattern_word(subject_of(name));
  std::string_view found = runtime_with(&Runtime::scopes, word);
  if (found.empty() && !piece.source) {
    found = runtime_with(&Runtime::functions, word);
  }
  if (!found.empty()) {
    return runtime(found);
  }
  return piece.source ? of_sources_[*piece.source] : Library{std::string(own_code)};
}

}  // namespace twintick::size
