#include "core/report/text/terminal.h"

#include <algorithm>
#include <array>

#include "core/report/text/blocks.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::report {
namespace {

/// Narrower than this, a name and a figure no longer fit one line.
constexpr std::size_t narrowest = 40;

class Writer {
 public:
  explicit Writer(const Terminal& terminal)
      : width_(terminal.width == 0 ? 0 : std::max<std::size_t>(terminal.width, narrowest)),
        colour_(terminal.colour) {}

  void add(const Section& section) {
    text_ += text_.empty() ? "" : "\n";
    if (!section.title.empty()) {
      add_paragraph({0, 0}, section.title, Tone::Strong);
      const std::size_t length = display_width(printable(section.title));
      add_paragraph({0, 0}, std::string(width_ == 0 ? length : std::min(length, width_), '-'),
                    Tone::Faint);
    }
    for (const Table& table : section.tables) {
      text_ += &table == section.tables.data() ? "" : "\n";
      add_table(table);
    }
    const std::size_t indent = section.title.empty() && section.tables.empty() ? 0 : 2;
    for (const Item& item : section.items) {
      add_paragraph({indent, indent + 3}, item.text, item.tone);
      for (const std::string& line : item.below) {
        add_paragraph({indent + 3, indent + 3}, line, Tone::Plain);
      }
    }
  }

  std::string text() && { return std::move(text_); }

 private:
  struct Indent {
    std::size_t first;
    std::size_t later;
  };

  [[nodiscard]] std::string painted(const std::string& text, Tone tone) const {
    constexpr std::array codes{"", "1", "2", "32", "33", "31"};
    static_assert(codes.size() == static_cast<std::size_t>(Tone::Bad) + 1);
    return !colour_ || tone == Tone::Plain || text.empty()
               ? text
               : text::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(tone)), text);
  }

  [[nodiscard]] std::vector<std::string> lines_of(std::string_view raw, std::size_t room) const {
    return width_ == 0 ? std::vector{printable(raw)} : wrapped(printable(raw), room);
  }

  void add_paragraph(Indent indent, std::string_view raw, Tone tone) {
    for (const std::string& line : lines_of(raw, width_ - indent.later)) {
      text_ += std::string(indent.first, ' ') + painted(line, tone) + '\n';
      indent.first = indent.later;
    }
  }

  template <typename ToneOf>
  void add_row(const Table& table, const Block& block, const Row& row, ToneOf tone_of) {
    std::vector<std::vector<std::string>> cells;
    std::size_t height = 1;
    for (const Slot slot : block) {
      cells.push_back(lines_of(slot.column < row.size() ? row[slot.column] : "", slot.width));
      height = std::max(height, cells.back().size());
    }
    for (std::size_t depth = 0; depth < height; ++depth) {
      std::string line;
      for (std::size_t i = 0; i < block.size(); ++i) {
        const auto [column, width] = block[i];
        const std::string part = depth < cells[i].size() ? cells[i][depth] : "";
        const std::string padding(width - std::min(width, display_width(part)), ' ');
        const std::string shown = painted(part, tone_of(column));
        line += table.columns[column].align == Align::Right ? padding + shown : shown + padding;
        line.append(column_gap, ' ');
      }
      text_ += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
  }

  void add_block(const Table& table, const Block& block) {
    Row titles(table.columns.size());
    std::ranges::transform(table.columns, titles.begin(), &Column::title);
    add_row(table, block, titles, [](std::size_t /*column*/) { return Tone::Strong; });
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      add_row(table, block, table.rows[row], [&](std::size_t column) {
        const auto found = table.tones.find({row, column});
        return found == table.tones.end() ? Tone::Plain : found->second;
      });
    }
  }

  void add_table(const Table& whole) {
    const Table* table = &whole;
    std::vector<Block> blocks = blocks_of(whole, width_);
    for (const Table& narrower : whole.narrower) {
      if (std::vector<Block> its = blocks_of(narrower, width_); its.size() < blocks.size()) {
        table = &narrower;
        blocks = std::move(its);
      }
    }
    for (const Block& block : blocks) {
      text_ += &block == blocks.data() ? "" : "\n";
      add_block(*table, block);
    }
    if (table != &whole) {
      add_paragraph({2, 5}, "Left out to fit the terminal: " + table->lacks + '.', Tone::Faint);
    }
  }

  std::size_t width_;
  bool colour_;
  std::string text_;
};

}  // namespace

std::string lay_out_for_terminal(const std::vector<Section>& sections, const Terminal& terminal) {
  Writer writer(terminal);
  for (const Section& section : sections) {
    writer.add(section);
  }
  return std::move(writer).text();
}

}  // namespace twintick::report
