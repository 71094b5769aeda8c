// SentencePiece's table is a byte count, a double-array trie of that size in the layout of darts-clone, and
// the replacements, each ended by a zero. A key's value is where its replacement starts.
#include "fovea/bytes.h"
#include "tokenizer/parts.h"

namespace fovea::tokenizer {
namespace {

std::string from_base_64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    unsigned bits = 0, count = 0;
    for (const char digit : text.substr(0, text.find('='))) {
        bits = bits << 6 | (digits.find(digit) & 63);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes.push_back(static_cast<char>(bits >> count));
    }
    return bytes;
}

class ReplacementTable {
  public:
    explicit ReplacementTable(const std::string& bytes) {
        ByteReader in(bytes);
        for (ByteReader trie(in.raw(in.fixed<std::uint32_t>())); !trie.at_end();)
            units_.push_back(trie.fixed<std::uint32_t>());
        replacements_ = in.rest();
    }

    /// The longest key at each place is replaced.
    Text operator()(const Text& text) const {
        const std::string bytes = to_utf8(text);
        std::string replaced;
        for (size_t at = 0; at < bytes.size();) {
            size_t end = at, start = 0, node = offset(unit(0));
            for (size_t i = at; i < bytes.size() && bytes[i] != 0; ++i) {
                const auto byte = static_cast<std::uint8_t>(bytes[i]);
                const std::uint32_t child = unit(node ^= byte);
                if ((child & 0x800000FF) != byte) break;
                node ^= offset(child);
                if ((child & 0x100) == 0) continue;
                end = i + 1;
                start = std::min<size_t>(unit(node) & 0x7FFFFFFF, replacements_.size());
            }
            if (end > at)
                replaced += replacements_.c_str() + start;
            else
                replaced += bytes[end++];
            at = end;
        }
        return from_utf8(replaced);
    }

  private:
    static size_t offset(std::uint32_t unit) { return (unit >> 10) << ((unit & 0x200) >> 6); }
    std::uint32_t unit(size_t node) const { return node < units_.size() ? units_[node] : 0; }

    std::vector<std::uint32_t> units_;
    std::string replacements_;
};

}  // namespace

Normalizer make_precompiled_normalizer(const std::string& table) {
    return table.empty() ? make_normalizer({}) : ReplacementTable(from_base_64(table));
}

}  // namespace fovea::tokenizer
