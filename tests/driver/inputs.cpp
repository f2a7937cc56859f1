// Each row's label says what it found.

#include <dirent.h>
#include <twintick/twintick.h>

#include <cstdio>
#include <cstdlib>
#include <set>
#include <string>

namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "(unset)" : value;
}

std::string contents(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "r");
  if (file == nullptr) {
    return "(no file)";
  }
  std::string text(100, ' ');
  text.resize(std::fread(text.data(), 1, text.size(), file));
  std::fclose(file);
  return text;
}

std::string listing(const char* path) {
  std::set<std::string> names;
  if (DIR* folder = opendir(path)) {
    while (const dirent* entry = readdir(folder)) {
      names.insert(entry->d_name);
    }
    closedir(folder);
  }
  std::string text;
  for (const std::string& name : names) {
    text += name + ' ';
  }
  return text;
}

/// What this process found before it wrote.
std::string append_once() {
  static const std::string found = [] {
    std::string before = contents("in.txt") + ' ' + contents("made.txt");
    for (const char* path : {"in.txt", "made.txt"}) {
      std::FILE* file = std::fopen(path, "a");
      std::fputs("+", file);
      std::fclose(file);
    }
    return before + ' ' + contents("in.txt");
  }();
  return found;
}

std::string spin() {
  std::puts("spinning");
  std::fflush(stdout);
  for (int turn = 0;;) {
    twintick::keep(turn);
  }
}

void add(const char* name, std::string (*find)()) {
  twintick::add(name, [find](twintick::State& state) {
    state.label(find());
    int value = 0;
    for (auto _ : state) {
      twintick::keep(value);
    }
  });
}

const std::string size_at_start = variable("SIZE");

}  // namespace

TWINTICK_REGISTER {
  add("same/variable", [] { return size_at_start + ' ' + variable("KEPT"); });
  add("same/unset", [] { return variable("LOGNAME") + ' ' + variable("FROM_DOT_ENV"); });
  add("same/file", [] { return contents("in.txt"); });
  add("same/nested", [] { return contents("sub/../sub/deep é#?.txt"); });
  add("same/link", [] { return contents("inner-link"); });
  add("same/absolute", [] { return contents(variable("HERE") + "/in.txt"); });
  add("same/listing", [] { return listing("sub"); });
  add("same/nowhere", [] { return contents("nowhere.txt"); });
  add("outside/dots", [] { return contents("../outside.txt"); });
  add("outside/link", [] { return contents("outer-link"); });
  add("append", append_once);
  add("overwrite", [] {
    std::fclose(std::fopen((variable("HERE") + "/in.txt").c_str(), "w"));
    return std::string();
  });
  add("endless", spin);
}
