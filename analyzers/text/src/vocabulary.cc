#include "fovea/vocabulary.h"

#include <algorithm>

#include "fovea/word_vectors.h"
#include "vocabulary_pages.h"

namespace fovea {
namespace {

using namespace vocabulary_pages;

std::vector<ConceptNumber> read_numbers(std::string_view bytes) {
    std::vector<ConceptNumber> numbers;
    for (ByteReader in(bytes); !in.at_end();) numbers.push_back(static_cast<ConceptNumber>(in.varint()));
    return numbers;
}

bool may_be_abbreviation(const Token& token, Capitals capitals) {
    if (token.capitals) return true;
    return capitals == Capitals::optional && token.word == token.stem && !is_everyday_word(token);
}

}  // namespace

bool Concept::is(std::string_view category) const {
    return std::ranges::find(categories, category) != categories.end();
}

Vocabulary::Vocabulary(PageSource source) : source_(std::move(source)) {
    read_header(source_(0));
}

Vocabulary::Vocabulary(std::vector<std::string> pages) {
    read_header(pages.at(0));
    if (pages.size() != pages_.size()) throw CorruptError("the vocabulary has the wrong number of pages");
    pages_ = std::move(pages);
}

void Vocabulary::read_header(std::string header) {
    if (header.empty()) return;
    ByteReader in(header);
    if (in.fixed<std::uint8_t>() != version)
        throw CorruptError("the vocabulary is of an unknown format version");
    by_stem_ = in.fixed<std::uint8_t>() != 0;
    concept_count_ = in.fixed<std::uint32_t>();
    name_pages_ = in.fixed<std::uint32_t>();
    origin_ = in.text();
    // Twenty times UMLS.
    if (concept_count_ > 1U << 26 || name_pages_ > 1U << 20 || name_pages_ == 0) {
        throw CorruptError("the vocabulary has an impossible size");
    }
    pages_.resize(1 + name_pages_ + (concept_count_ + concepts_per_page - 1) / concepts_per_page);
    pages_[0] = std::move(header);
}

const std::string& Vocabulary::page(std::uint32_t number) const {
    std::string& bytes = pages_.at(number);
    if (bytes.empty() && source_) bytes = source_(number);
    if (bytes.empty()) throw CorruptError("the vocabulary lacks page " + std::to_string(number));
    return bytes;
}

void Vocabulary::load_all() {
    for (std::uint32_t number = 0; number < page_count(); ++number) page(number);
    source_ = nullptr;
}

std::string_view Vocabulary::entries_for(std::uint64_t key) const {
    const std::string_view entries = std::string_view(page(page_of(key, name_pages_))).substr(1);
    const size_t count = entries.size() / entry_bytes;
    const auto key_at = [&](size_t i) {
        return ByteReader(entries.substr(i * entry_bytes)).fixed<std::uint64_t>();
    };
    size_t first = 0;
    for (size_t step = std::bit_floor(count); step > 0; step /= 2) {
        if (first + step <= count && key_at(first + step - 1) < key) first += step;
    }
    size_t last = first;
    while (last < count && key_at(last) == key) ++last;
    return entries.substr(first * entry_bytes, (last - first) * entry_bytes);
}

std::vector<ConceptSpan> Vocabulary::tag(std::span<const Token> tokens, Capitals capitals) const {
    std::vector<ConceptSpan> spans;
    for (std::uint32_t first = 0; concept_count_ > 0 && first < tokens.size();) {
        const size_t earlier_spans = spans.size();
        std::uint32_t next = first + 1;
        std::uint64_t key = 0;
        bool may_go_on = true;
        for (std::uint32_t last = first; may_go_on && last < tokens.size(); ++last) {
            if (last > first && tokens[last].gap > Token::Gap::space) break;
            key = extend_key(key, tokens[last], by_stem_);
            may_go_on = false;
            for (ByteReader in(entries_for(key)); !in.at_end();) {
                in.raw(sizeof key);
                const auto entry = in.fixed<std::uint32_t>();
                const ConceptNumber number = entry & ~needs_capitals;
                if (entry == starts_longer_name) {
                    may_go_on = true;
                } else if (entry == number || may_be_abbreviation(tokens[first], capitals)) {
                    if (next <= last) spans.resize(earlier_spans);
                    next = last + 1;
                    if (std::none_of(spans.begin() + earlier_spans, spans.end(),
                                     [&](const ConceptSpan& span) { return span.number == number; })) {
                        spans.push_back({first, next, number});
                    }
                }
            }
        }
        first = next;
    }
    return spans;
}

ByteReader Vocabulary::record(ConceptNumber number) const {
    if (number >= concept_count_)
        throw CorruptError("the vocabulary lacks concept " + std::to_string(number));
    ByteReader in(page(1 + name_pages_ + number / concepts_per_page));
    const std::string_view offsets = in.raw(4 * concepts_per_page);
    in.raw(ByteReader(offsets.substr(4 * (number % concepts_per_page))).fixed<std::uint32_t>());
    return in;
}

Concept Vocabulary::at(ConceptNumber number) const {
    ByteReader in = record(number);
    Concept found{in.text(), in.text()};
    for (ByteReader categories(in.text()); !categories.at_end();)
        found.categories.push_back(categories.text());
    found.broader = read_numbers(in.text());
    found.parts = read_numbers(in.text());
    return found;
}

std::vector<ConceptNumber> Vocabulary::implied_by(ConceptNumber number) const {
    // UMLS reaches thousands of ancestors, of which the far ones say nothing.
    constexpr size_t most = 16;
    std::vector<ConceptNumber> found{number};
    for (size_t i = 0; i < found.size() && found.size() <= most; ++i) {
        ByteReader in = record(found[i]);
        for (int skipped = 0; skipped < 3; ++skipped) in.text();
        for (int list = 0; list < 2; ++list) {
            for (ByteReader links(in.text()); !links.at_end();) {
                const auto link = static_cast<ConceptNumber>(links.varint());
                if (found.size() <= most && std::ranges::find(found, link) == found.end())
                    found.push_back(link);
            }
        }
    }
    found.erase(found.begin());
    return found;
}

}  // namespace fovea
