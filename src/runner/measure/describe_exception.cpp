#include "runner/measure/describe_exception.h"

#include <atomic>
#include <new>
#include <system_error>

namespace twintick::measure {
namespace {

/// Released when memory runs out, to leave room for saying so.
std::atomic<void*> reserve{::operator new (std::size_t{1} << 20U, std::nothrow)};

bool is_thread_failure(const std::system_error& error) {
  return error.code() == std::errc::not_supported ||
         error.code() == std::errc::resource_unavailable_try_again;
}

}  // namespace

std::string describe_exception(const Machine& machine) {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    ::operator delete(reserve.exchange(nullptr));
    return "out of memory (std::bad_alloc)";
  } catch (const std::system_error& error) {
    const std::string remedy = is_thread_failure(error) ? machine.thread_remedy() : "";
    return std::string("uncaught exception: ") + error.what() + (remedy.empty() ? "" : "; ") +
           remedy;
  } catch (const std::exception& error) {
    return std::string("uncaught exception: ") + error.what();
  } catch (const std::string& text) {
    return "uncaught exception: " + text;
  } catch (const char* text) {
    return std::string("uncaught exception: ") + (text == nullptr ? "" : text);
  } catch (...) {
    return "uncaught exception that is not a std::exception";
  }
}

}  // namespace twintick::measure
