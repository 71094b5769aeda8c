#pragma once

#include <deque>
#include <string>

#include "readers/byte_stream.h"

namespace fovea::readers {

/// The lines of a text, however they end, in UTF-8. A byte-order mark may name another Unicode encoding.
class LineReader {
  public:
    static constexpr size_t longest_line = 64'000'000;

    explicit LineReader(ByteStream stream);

    /// Moves to the next line. False at the end.
    bool next();
    const std::string& line() const { return line_; }
    size_t number() const { return number_; }
    /// The line that next() would give after `skipped` others, or null. Valid until next().
    const std::string* peek(size_t skipped = 0);
    /// The first coming line that is not blank, trimmed.
    std::string_view peek_content();

  private:
    bool read_block();
    bool read_line(std::string& line);

    ByteStream stream_;
    std::string block_, line_;
    size_t offset_ = 0, number_ = 0;
    bool after_return_ = false;
    std::deque<std::string> ahead_;
};

/// Calls `read` on the lines of a file. An Error from it gains the file's name and the line reached.
void read_lines(const std::filesystem::path& file, const std::function<void(LineReader&)>& read);

constexpr const char* json_array_advice =
    "it is one JSON array; write one object to a line, as `jq -c .[]` does";

/// Throws Error, saying how to save the file, unless `text` is UTF-8.
void require_utf8(std::string_view text);

}  // namespace fovea::readers
