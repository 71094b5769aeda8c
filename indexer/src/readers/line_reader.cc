#include "readers/line_reader.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "fovea/error.h"
#include "fovea/limits.h"
#include "fovea/plain_text.h"

namespace fovea::readers {

LineReader::LineReader(ByteStream stream) : stream_(std::move(stream)) {
    read_block();
    UErrorCode status = U_ZERO_ERROR;
    int32_t mark_size = 0;
    const char* encoding = ucnv_detectUnicodeSignature(block_.data(), block_.size(), &mark_size, &status);
    block_.erase(0, mark_size);
    if (encoding == nullptr || std::string_view(encoding) == "UTF-8") return;
    const std::string encoded = block_ + read_all(stream_, limits::xml_bytes, "a text that is not UTF-8");
    block_.clear();
    icu::UnicodeString(encoded.data(), encoded.size(), encoding).toUTF8String(block_);
}

bool LineReader::read_block() {
    block_.resize(1 << 16);
    block_.resize(stream_(block_.data(), block_.size()));
    offset_ = 0;
    return !block_.empty();
}

bool LineReader::read_line(std::string& line) {
    line.clear();
    while (offset_ < block_.size() || read_block()) {
        if (std::exchange(after_return_, false) && block_[offset_] == '\n') ++offset_;
        const auto begin = block_.begin() + offset_;
        const auto end = std::find_if(begin, block_.end(), [](char c) { return c == '\n' || c == '\r'; });
        line.append(begin, end);
        check_size(line.size(), longest_line, "a line");
        offset_ = end - block_.begin();
        if (end != block_.end()) {
            after_return_ = block_[offset_++] == '\r';
            return true;
        }
    }
    return !line.empty();
}

bool LineReader::next() {
    if (!ahead_.empty()) {
        line_ = std::move(ahead_.front());
        ahead_.pop_front();
    } else if (!read_line(line_)) {
        return false;
    }
    ++number_;
    return true;
}

const std::string* LineReader::peek(size_t skipped) {
    for (std::string line; ahead_.size() <= skipped; ahead_.push_back(std::exchange(line, {}))) {
        if (!read_line(line)) return nullptr;
    }
    return &ahead_[skipped];
}

std::string_view LineReader::peek_content() {
    while (peek() != nullptr && trimmed(*peek()).empty()) next();
    return peek() != nullptr ? trimmed(*peek()) : std::string_view();
}

void read_lines(const std::filesystem::path& file, const std::function<void(LineReader&)>& read) {
    std::optional<LineReader> lines;
    try {
        read(lines.emplace(open_file(file)));
    } catch (const Error& error) {
        throw Error(origin_of(file, lines ? lines->number() : 0) + ": " + error.what());
    }
}

void require_utf8(std::string_view text) {
    if (!is_utf8(text) || text.find('\0') != std::string::npos)
        throw Error("the text is not UTF-8; save the file as UTF-8 (\"CSV UTF-8\" in a spreadsheet)");
}

}  // namespace fovea::readers
