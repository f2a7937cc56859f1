#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <span>

#include "runner/platform/native/slots.h"

namespace twintick::platform {
namespace {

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

}  // namespace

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

std::vector<Slot> all_slots() {
  std::vector<Slot> slots;
  dl_iterate_phdr(
      [](dl_phdr_info* file, std::size_t /*size*/, void* found) {
        auto& so_far = *static_cast<std::vector<Slot>*>(found);
        LoadedFile(*file).add_slots(so_far, so_far.empty());
        return 0;
      },
      &slots);
  return slots;
}

}  // namespace twintick::platform
