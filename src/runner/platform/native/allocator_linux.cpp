// Rewrites the slots through which the program and its libraries reach the allocator. Nothing is
// linked in between, so a process that counts nothing calls whichever allocator it has, directly.

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <new>
#include <span>
#include <string_view>
#include <vector>

#include "runner/measure/allocation_meter.h"
#include "runner/platform/native/allocator.h"

namespace twintick::platform {
namespace {

using Size = std::size_t;

/// Stands in for one function. `BytesOf` takes the same arguments, and is a type of its own for
/// each.
template <typename BytesOf, typename Result, typename... Arguments>
struct Detour {
  static inline void* original = nullptr;

  static Result call(Arguments... arguments) {
    return measure::AllocationMeter::pass(BytesOf()(arguments...), [&] {
      return reinterpret_cast<Result (*)(Arguments...)>(original)(arguments...);
    });
  }
};

struct Function {
  const char* name;
  void** original;
  void* detour;
};

template <typename Result, typename... Arguments, typename BytesOf>
Function function(const char* name, BytesOf /*bytes_of*/) {
  using Own = Detour<BytesOf, Result, Arguments...>;
  return {name, &Own::original, reinterpret_cast<void*>(Own::call)};
}

/// A library that replaces `new`, as jemalloc and sanitizers do, need not call `malloc` for it.
std::vector<Function> allocating_functions() {
  using Align = std::align_val_t;
  using Quiet = const std::nothrow_t&;
  return {
      function<void*, Size>("malloc", [](Size size) { return size; }),
      function<void*, Size, Size>("calloc", [](Size count, Size size) { return count * size; }),
      function<void*, void*, Size>("realloc", [](void*, Size size) { return size; }),
      function<void*, Size, Size>("memalign", [](Size, Size size) { return size; }),
      function<void*, Size, Size>("aligned_alloc", [](Size, Size size) { return size; }),
      function<int, void**, Size, Size>("posix_memalign",
                                        [](void**, Size, Size size) { return size; }),
      function<void*, Size>("_Znwm", [](Size size) { return size; }),
      function<void*, Size>("_Znam", [](Size size) { return size; }),
      function<void*, Size, Quiet>("_ZnwmRKSt9nothrow_t", [](Size size, Quiet) { return size; }),
      function<void*, Size, Quiet>("_ZnamRKSt9nothrow_t", [](Size size, Quiet) { return size; }),
      function<void*, Size, Align>("_ZnwmSt11align_val_t", [](Size size, Align) { return size; }),
      function<void*, Size, Align>("_ZnamSt11align_val_t", [](Size size, Align) { return size; }),
  };
}

/// Where a loaded file keeps the address of a function that it calls by name.
struct Slot {
  std::string_view name;
  void** place;
  /// Only calls read it, and until the first one it leads to the dynamic linker.
  bool for_calls;
  bool read_only;
  /// The program itself has it, for a function that it does not define.
  bool imported_by_program;
};

// NOLINTBEGIN(performance-no-int-to-ptr): the dynamic linker gives addresses as numbers.
class LoadedFile {
 public:
  explicit LoadedFile(const dl_phdr_info& file) : base_(file.dlpi_addr) {
    for (const ElfW(Phdr) & segment : std::span(file.dlpi_phdr, file.dlpi_phnum)) {
      if (segment.p_type == PT_DYNAMIC) {
        entries_ = reinterpret_cast<const ElfW(Dyn)*>(base_ + segment.p_vaddr);
      } else if (segment.p_type == PT_GNU_RELRO) {
        // Only its whole pages are protected.
        read_only_start_ = page_of(base_ + segment.p_vaddr);
        read_only_end_ = page_of(base_ + segment.p_vaddr + segment.p_memsz);
      }
    }
  }

  static std::uintptr_t page_of(std::uintptr_t address) {
    return address - address % static_cast<std::uintptr_t>(getpagesize());
  }

  void add_slots(std::vector<Slot>& slots, bool is_program) const {
    add_slots(slots, is_program, DT_RELA, DT_RELASZ);
    if (entry(DT_PLTREL) == DT_RELA) {
      add_slots(slots, is_program, DT_JMPREL, DT_PLTRELSZ);
    }
  }

 private:
  void add_slots(std::vector<Slot>& slots, bool is_program, int start_tag, int size_tag) const {
    const std::span relocations(table<ElfW(Rela)>(start_tag), entry(size_tag) / sizeof(ElfW(Rela)));
    const auto* const symbols = table<ElfW(Sym)>(DT_SYMTAB);
    const char* const names = table<char>(DT_STRTAB);
    for (const ElfW(Rela) & relocation : relocations) {
      if (const auto index = ELF64_R_SYM(std::uint64_t{relocation.r_info}); index != 0) {
        const std::uintptr_t address = base_ + relocation.r_offset;
        slots.push_back({names + symbols[index].st_name, reinterpret_cast<void**>(address),
                         start_tag == DT_JMPREL,
                         address >= read_only_start_ && address < read_only_end_,
                         is_program && symbols[index].st_shndx == SHN_UNDEF});
      }
    }
  }

  [[nodiscard]] std::uintptr_t entry(int tag) const {
    for (const ElfW(Dyn)* each = entries_; each != nullptr && each->d_tag != DT_NULL; ++each) {
      if (each->d_tag == tag) {
        return each->d_un.d_val;
      }
    }
    return 0;
  }

  /// glibc has added the base to these entries, and musl has not.
  template <typename T>
  [[nodiscard]] const T* table(int tag) const {
    const std::uintptr_t address = entry(tag);
    return reinterpret_cast<const T*>(address < base_ ? base_ + address : address);
  }

  std::uintptr_t base_;
  const ElfW(Dyn) * entries_ = nullptr;
  std::uintptr_t read_only_start_ = 0;
  std::uintptr_t read_only_end_ = 0;
};

void overwrite(const Slot& slot, void* value) {
  auto* const page =
      reinterpret_cast<void*>(LoadedFile::page_of(reinterpret_cast<std::uintptr_t>(slot.place)));
  if (!slot.read_only) {
    *slot.place = value;
  } else if (mprotect(page, 1, PROT_READ | PROT_WRITE) == 0) {
    *slot.place = value;
    mprotect(page, 1, PROT_READ);
  }
}
// NOLINTEND(performance-no-int-to-ptr)

/// The program comes first.
std::vector<Slot> all_slots() {
  std::vector<Slot> slots;
  dl_iterate_phdr(
      [](dl_phdr_info* file, Size /*size*/, void* found) {
        auto& so_far = *static_cast<std::vector<Slot>*>(found);
        LoadedFile(*file).add_slots(so_far, so_far.empty());
        return 0;
      },
      &slots);
  return slots;
}

void divert(const Function& function, const std::vector<Slot>& slots) {
  // The two differ if the program defines it, or is not position-independent and takes its address.
  void* const bound = dlsym(RTLD_DEFAULT, function.name);
  void* const in_library = dlsym(RTLD_NEXT, function.name);
  const bool imported = std::ranges::any_of(slots, [&](const Slot& slot) {
    return slot.imported_by_program && slot.name == function.name;
  });
  if (in_library == nullptr || (bound != in_library && !imported)) {
    return;
  }
  *function.original = in_library;
  for (const Slot& slot : slots) {
    if (slot.name == function.name && (slot.for_calls || *slot.place == bound)) {
      overwrite(slot, function.detour);
    }
  }
}

}  // namespace

std::unique_ptr<measure::Instrument> make_allocation_meter() {
  // Anew each time, for libraries that were loaded since.
  const std::vector<Slot> slots = all_slots();
  for (const Function& function : allocating_functions()) {
    divert(function, slots);
  }
  return std::make_unique<measure::AllocationMeter>(
      "the program has an allocator linked into it; link that as a shared library");
}

}  // namespace twintick::platform
