#include "runner/platform/instruments/perf_errors.h"

#include <cerrno>
#include <system_error>

#include "model/concat.h"

namespace twintick::platform {

std::string explain_open_error(int error) {
  switch (error) {
    case ENOENT:
    case ENODEV:
    case EOPNOTSUPP:
      return "this machine has no PMU that counts it, as in many virtual machines; use bare metal "
             "or a VM with a virtual PMU";
    case EACCES:
      // Up to level 2 anyone may count user mode. Debian's and Ubuntu's levels 3 and 4 ask for
      // CAP_SYS_ADMIN, so CAP_PERFMON would not help.
      return "the kernel does not let this user count events; run "
             "`sysctl kernel.perf_event_paranoid=2` as root";
    case EPERM:
      return "a security policy forbids perf_event_open, as in most containers; grant CAP_PERFMON "
             "or allow the call in the seccomp profile";
    case ENOSYS:
      return "this kernel or sandbox has no perf_event_open; use a kernel with CONFIG_PERF_EVENTS";
    case EMFILE:
    case ENFILE:
      return "too many files are open to add a counter; raise `ulimit -n`";
    case EBUSY:
      return "another program has the PMU to itself; stop that profiler";
    case EINVAL:
    case ENOSPC:
      return "the PMU cannot count it together with the other events; count it alone with "
             "`perf stat`";
    default:
      return model::concat("perf_event_open failed (", std::generic_category().message(error),
                           "); see whether `perf stat` works here");
  }
}

}  // namespace twintick::platform
