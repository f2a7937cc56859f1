#include "core/report/text/markdown.h"

#include <algorithm>

#include "core/report/text/unicode.h"

namespace twintick::report {
namespace {

/// These end a word: inside a code span in a table, readers disagree on them or take them for HTML.
constexpr std::string_view separators = " `|\\<>";

bool is_alphanumeric(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Mentions, references, links and emoji are made after escapes are read: only code stops them.
bool needs_code_span(std::string_view word) {
  return word.find_first_of("@#") != std::string_view::npos ||
         word.find("://") != std::string_view::npos ||
         word.find("www.") != std::string_view::npos || std::ranges::count(word, ':') > 1;
}

std::string escaped_word(std::string_view word) {
  if (needs_code_span(word)) {
    return '`' + std::string(word) + '`';
  }
  std::string result;
  for (std::size_t i = 0; i < word.size(); ++i) {
    const char c = word[i];
    const bool inside_name = i > 0 && i + 1 < word.size() && is_alphanumeric(word[i - 1]) &&
                             is_alphanumeric(word[i + 1]);
    if (std::string_view("*[]~$&").find(c) != std::string_view::npos ||
        (c == '_' && !inside_name)) {
      result += '\\';
    }
    result += c;
  }
  return result;
}

std::string escaped_separator(char c) {
  switch (c) {
    case '<':
      return "&lt;";
    case '>':
      return "&gt;";
    case '`':
      return "&#96;";
    case '\\':
      return "&#92;";
    case '|':
      return "\\|";
    default:
      return {c};
  }
}

/// Runs of spaces, which only line up a terminal's columns, become one.
std::string escaped(std::string_view raw) {
  const std::string line = printable(raw);
  std::string_view rest = line;
  std::string result;
  while (!rest.empty()) {
    const std::size_t length = std::min(rest.find_first_of(separators), rest.size());
    if (length > 0) {
      result += escaped_word(rest.substr(0, length));
    } else if (rest.front() != ' ' || (!result.empty() && result.back() != ' ')) {
      result += escaped_separator(rest.front());
    }
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

/// The start of an item could also open a list or a rule.
std::string list_item(std::string_view indent, std::string_view raw) {
  std::string text = escaped(raw);
  const std::size_t mark = text.find_first_not_of("0123456789");
  if (mark != std::string::npos &&
      std::string_view(mark == 0 ? "-+=" : ".)").find(text[mark]) != std::string_view::npos) {
    text.insert(mark, 1, '\\');
  }
  return text.empty() ? "" : std::string(indent) + "- " + text + '\n';
}

std::string markdown_table(const Table& table) {
  std::string text = "|";
  std::string rule = "|";
  for (const Column& column : table.columns) {
    text += ' ' + escaped(column.title) + " |";
    rule += column.align == Align::Right ? "---:|" : "---|";
  }
  text += '\n' + rule + '\n';
  for (const Row& row : table.rows) {
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      text += "| " + (i < row.size() ? escaped(row[i]) : "") + ' ';
    }
    text += "|\n";
  }
  return text;
}

/// Inside an HTML element, where Markdown's escapes and code spans are not read.
std::string html_text(std::string_view raw) {
  std::string result;
  for (const char c : printable(raw)) {
    result += c == '&' ? "&amp;" : c == '<' || c == '>' ? escaped_separator(c) : std::string{c};
  }
  return result;
}

/// That keeps a pull request's comment short.
bool is_folded(const Section& section) {
  return section.weight != Weight::Essential;
}

std::string markdown_section(const Section& section) {
  std::vector<std::string> blocks{is_folded(section) ? "<details><summary>" +
                                                           html_text(section.title) + "</summary>\n"
                                                     : "### " + escaped(section.title) + '\n'};
  for (const Table& table : section.tables) {
    blocks.push_back(markdown_table(table));
  }
  std::string& list = blocks.emplace_back();
  for (const Item& item : section.items) {
    list += list_item("", item.text);
    for (const std::string& line : item.below) {
      list += list_item("  ", line);
    }
  }
  blocks.emplace_back(is_folded(section) ? "</details>\n" : "");
  return joined(blocks, "\n");
}

}  // namespace

std::string lay_out_as_markdown(const std::vector<Section>& sections) {
  std::vector<std::string> blocks;
  // A comment opens with the result; what is folded away follows.
  for (const bool folded : {false, true}) {
    for (const Section& section : sections) {
      if (is_folded(section) == folded) {
        blocks.push_back(markdown_section(section));
      }
    }
  }
  return joined(blocks, "\n");
}

}  // namespace twintick::report
