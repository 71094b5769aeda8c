#include "pdf/front_matter.h"

#include "fovea/plain_text.h"
#include "readers/passage.h"
#include "readers/words.h"

namespace fovea::pdf {
namespace {

using readers::Words;

constexpr size_t longest_abstract = 5000;
constexpr std::string_view institutions =
    "universit*|universid*|department*|institut*|hospital|school|faculty|college|laborator*|center|centre|"
    "division|academy";

/// The names in a block, if it holds little else.
std::vector<std::string> names_in(const Block& block) {
    std::string text;
    for (const Row* row : block) {
        if (Words(row->text).has(institutions) || row->text.find('@') != std::string::npos) break;
        // Marks of affiliation end a name, and so does a wide space.
        for (const Span* last = nullptr; const Span& span : row->spans) {
            if (last != nullptr && span.box.x0 - last->box.x1 > row->size) text += ',';
            if (span.follows_space || (last == nullptr && !text.ends_with('-'))) text += ' ';
            text += span.is_raised ? std::string_view(",") : span.text;
            last = &span;
        }
    }
    for (const std::string_view mark : {" and ", " AND ", "·", "•", "†", "‡", "§", "¶", "∗", "✉"}) {
        for (size_t at = 0; (at = text.find(mark, at)) != std::string::npos;)
            text.replace(at, mark.size(), ",");
    }
    std::vector<std::string> names;
    size_t others = 0;
    for (const std::string_view part : split_list(text, ",;&|*#0123456789")) {
        const std::vector<std::string_view> words = split_list(part, " ");
        const auto is_name_word = [](std::string_view word) {
            return is_upper(word[0]) || (word[0] & 0x80) != 0 ||
                   Words(word).has(
                       "van|von|der|den|de|del|della|di|da|dos|das|do|du|la|le|el|al|bin|ben|ter|e|y");
        };
        if (words.size() >= 2 && words.size() <= 6 && std::ranges::all_of(words, is_name_word) &&
            part.find(':') == std::string::npos &&
            !Words(part).has(
                "article|research|study|report|review|abstract|received|access|journal|the|of|in|for|with"))
            names.emplace_back(part);
        else if (part.size() > 6)  // Not a degree.
            ++others;
    }
    return names.size() > 2 * others ? names : std::vector<std::string>();
}

/// The blocks under one, nearest first.
std::vector<const Block*> blocks_under(const Block& upper, const Sheet& sheet) {
    const Box box = box_of(upper);
    std::vector<const Block*> under;
    for (const Block& block : sheet.blocks) {
        if (block[0]->box.y0 > box.y1 - 3 && shared_width(box_of(block), box) > 0) under.push_back(&block);
    }
    std::ranges::stable_sort(under, {},
                             [](const Block* block) { return std::lround(block->at(0)->box.y1 / 3); });
    return under;
}

class TitleFinder {
  public:
    TitleFinder(std::span<const Sheet> sheets, const Properties& properties, const RowJoiner& joiner)
        : stated_(name_key(properties.title)), joiner_(joiner) {
        for (const Sheet& sheet : sheets.first(std::min<size_t>(sheets.size(), 3))) {
            for (const Row& row : sheet.rows) {
                if (row.is(Row::Role::furniture) || (sheet.number == 1 && row.size < 11))
                    small_print_ += name_key(row.text);
            }
        }
    }

    /// The size of its type, less for what a masthead or a heading would have, and more for what a title
    /// would.
    float likelihood(const Block& block, const Sheet& sheet) const {
        const std::string text = joiner_.text_of(block), key = name_key(text);
        const size_t words = std::ranges::count(text, ' ') + 1;
        const Row& first = *block[0];
        if (text.size() < 6 || words > 70 || block.size() > 9) return 0;
        float score = std::min(first.size, 26.F) * (first.bold_share > 0.5F ? 1.08F : 1) *
                      (1.1F - 0.35F * first.box.y0 / sheet.height);
        if (key.size() < text.size() / 3 && first.text[0] > 0) score *= 0.5F;
        if (words < 4) score *= words == 1 ? 0.45F : 0.7F;
        if (words <= 8 && first.size >= 11 && small_print_.find(key) != std::string::npos) score *= 0.7F;
        const Words phrases(text);
        if (phrases.has("www|http*|doi|issn|copyright|vol|journal of|this is|creative commons") ||
            (words <= 5 && phrases.has("article|articles|journal|paper|report|reports|open "
                                       "access|communication*|manuscript|proceedings")))
            score *= 0.5F;
        if (is_stated(key) && words > 2) score *= 1.7F;
        const std::vector<const Block*> under = blocks_under(block, sheet);
        const auto lists_names = [](const Block* other) { return !names_in(*other).empty(); };
        if (std::any_of(under.begin(), under.begin() + std::min<std::ptrdiff_t>(std::ssize(under), 2),
                        lists_names))
            score *= 1.2F;
        return names_in(block).size() > 2 ? score * 0.7F : score;
    }

    bool is_stated(const std::string& key) const {
        return stated_.size() > 15 && key.size() > 15 &&
               (stated_.starts_with(key) || key.starts_with(stated_));
    }

  private:
    std::string stated_, small_print_;
    const RowJoiner& joiner_;
};

/// Without the marks of footnotes.
std::string title_text(const Block& block, const RowJoiner& joiner) {
    std::string text = joiner.text_of(block);
    const Span& last = block.back()->spans.back();
    if (last.is_raised && last.text.size() == 1 && text.ends_with(' ' + last.text))
        text.erase(text.size() - 2);
    for (const std::string_view mark : {"*", "†", "‡", "☆", "⋆", "∗"}) {
        while (text.ends_with(mark)) text.erase(text.size() - mark.size());
    }
    return std::string(trimmed(text));
}

/// The length of one of those headings at the start of a text, whatever its case and spacing, or else 0.
size_t heading_bytes(std::string_view text, std::initializer_list<std::string_view> headings) {
    const std::string key = name_key(text.substr(0, 60));
    for (const std::string_view heading : headings) {
        if (!key.starts_with(heading)) continue;
        size_t end = 0;
        for (size_t letters = 0; letters < heading.size(); ++end)
            letters += is_letter(text[end]) || is_digit(text[end]) ? 1 : 0;
        const size_t next = std::min(text.find_first_not_of(" :.|-", end), text.size());
        const bool is_punctuated =
            text.substr(end, next - end).find_first_not_of(' ') != std::string_view::npos;
        if (next == text.size() || is_punctuated ||
            (!is_lower(text[next]) && (next > end || !is_upper(text[end - 1]))))
            return next + (text.substr(next).starts_with("—") ? 3 : 0);
    }
    return 0;
}

size_t keywords_heading_bytes(std::string_view text) {
    return heading_bytes(text, {"keywords", "keyword", "descriptors", "indexterms"});
}

bool opens_body(std::string_view text) {
    return heading_bytes(text, {"introduction", "1introduction", "background", "1background", "main"}) ==
           text.size();
}

/// Affiliations and authors have a capital in most words.
bool is_in_sentences(std::string_view text) {
    const std::vector<std::string_view> words = split_list(text, " ");
    return 5 * std::ranges::count_if(words, [](std::string_view word) { return is_lower(word[0]); }) >
           3 * std::ssize(words);
}

/// From a row onwards, while the type stays the same and until the keywords or the introduction.
std::string abstract_from(const Row* row, size_t skipped, std::span<const Sheet> sheets,
                          const RowJoiner& joiner) {
    std::string text;
    const Row* model = nullptr;
    for (size_t page = 0; row != nullptr && text.size() < longest_abstract;) {
        const Sheet& sheet = sheets[page];
        const bool is_under_way = text.size() > 300;
        if (row->is(Row::Role::caption) || keywords_heading_bytes(row->text) > 0 ||
            heading_bytes(row->text, {"citation", "copyright"}) > 0 || row->text.starts_with("©") ||
            (is_under_way && opens_body(row->text)) ||
            (model != nullptr &&
             (row->size > model->size + (row->is_wordy ? 0.3F : 1.1F) ||
              (row->is_wordy && row->size < model->size - 0.6F) ||
              (row->is_wordy && model->bold_share > 0.9F && row->bold_share < 0.1F && is_under_way))))
            break;
        joiner.append(text, *row);
        if (model == nullptr && row->is_wordy) model = row;
        const Row* next = row->below >= 0 ? &sheet.rows[row->below] : nullptr;
        // On to the next column or page.
        if (next == nullptr && model != nullptr && !ends_sentence(text)) {
            const auto is_alike = [&](const Row& other) {
                return (other.is(Row::Role::prose) || other.is(Row::Role::note)) &&
                       std::abs(other.size - model->size) < 0.2F && other.family == model->family;
            };
            const Row* end = sheet.rows.data() + sheet.rows.size();
            next = std::find_if(row + 1, end, is_alike);
            if (next == end && ++page < sheets.size()) {
                end = sheets[page].rows.data() + sheets[page].rows.size();
                next = std::find_if(sheets[page].rows.data(), end, is_alike);
            }
            if (next == end) next = nullptr;
        }
        row = next;
    }
    text.erase(0, skipped);
    return text;
}

std::string find_abstract(std::span<const Sheet> sheets, const Block* title, const RowJoiner& joiner) {
    for (size_t page = 0; page < std::min<size_t>(sheets.size(), 4); ++page) {
        for (const Row& row : sheets[page].rows) {
            const size_t heading =
                is_lower(row.text[0]) && row.text.size() > 16
                    ? 0
                    : heading_bytes(row.text, {"abstract", "summary", "resumo", "resumen"});
            if (heading == 0 || row.turns != 0) continue;
            if (const std::string text = abstract_from(&row, heading, sheets.subspan(page), joiner);
                text.size() > 100)
                return std::string(trimmed(text));
        }
    }
    if (title == nullptr) return "";
    // Without a heading it is the first long paragraph under the title.
    for (const Block* block : blocks_under(*title, sheets[0])) {
        const std::string text = joiner.text_of(*block);
        const Words start(std::string_view(text).substr(0, 200));
        if (opens_body(text)) break;
        if (text.size() > 300 && is_in_sentences(text) &&
            !start.has("copyright|licen*|correspondence|corresponding author")) {
            // One that finds no end is the body.
            const std::string abstract = abstract_from(block->at(0), 0, sheets, joiner);
            return abstract.size() < longest_abstract ? abstract : "";
        }
    }
    return "";
}

std::vector<std::string> find_keywords(std::span<const Sheet> sheets, const RowJoiner& joiner) {
    for (const Sheet& sheet : sheets.first(std::min<size_t>(sheets.size(), 3))) {
        for (const Row& start : sheet.rows) {
            const size_t heading = keywords_heading_bytes(start.text);
            if (heading == 0) continue;
            std::string text;
            const bool is_alone = heading == start.text.size();
            bool has_separators = false;
            for (const Row* row = &start; text.size() < 400; row = &sheet.rows[row->below]) {
                has_separators |= row->text.find_first_of(",;") != std::string::npos ||
                                  row->text.find("·") != std::string::npos;
                // Some journals give each a line.
                if (is_alone && !has_separators && row != &start) text += ';';
                joiner.append(text, *row);
                if (row->below < 0 || ends_sentence(text) ||
                    pitch_between(*row, sheet.rows[row->below]) >
                        (row == &start && is_alone ? 2.5F : 1.6F) * row->size)
                    break;
            }
            text.erase(0, heading);
            for (const std::string_view dot : {"·", "•"}) {
                for (size_t at = 0; (at = text.find(dot, at)) != std::string::npos;)
                    text.replace(at, dot.size(), ";");
            }
            if (text.ends_with('.')) text.pop_back();
            const std::vector<std::string_view> keywords =
                split_list(text, text.find(';') != std::string::npos ? ";|" : ",|");
            return {keywords.begin(), keywords.end()};
        }
    }
    return {};
}

}  // namespace

void read_front_matter(std::span<Sheet> sheets, const Properties& properties, const RowJoiner& joiner,
                       Figure& article) {
    const TitleFinder finder(sheets, properties, joiner);
    const Block* title = nullptr;
    size_t page = 0;
    float most = 0;
    // The first page may be a repository's cover, or a graphical abstract.
    for (size_t i = 0; i < std::min<size_t>(sheets.size(), 2); ++i) {
        for (const Block& block : sheets[i].blocks) {
            const float score = finder.likelihood(block, sheets[i]) * (i == 0 ? 1 : 0.6F);
            if (score <= most) continue;
            most = score;
            title = &block;
            page = i;
        }
    }
    if (title != nullptr) {
        Block rows = *title;
        if (rows.size() > 1 &&
            heading_bytes(rows[0]->text, {"researcharticle", "reviewarticle", "originalarticle", "casereport",
                                          "clinicalstudy", "article"}) == rows[0]->text.size())
            rows.erase(rows.begin());
        // In a manuscript the authors may follow in the same type.
        const auto authors =
            std::find_if(rows.begin() + 1, rows.end(), [](Row* row) { return names_in({row}).size() > 2; });
        article.authors = names_in({authors, rows.end()});
        rows.erase(authors, rows.end());
        article.title = title_text(rows, joiner);
        Block last = rows;
        for (int passed = 0; const Block* block : blocks_under(*title, sheets[page])) {
            const Row& first = *block->at(0);
            const std::vector<std::string> names = names_in(*block);
            const bool is_close = first.box.y0 < last.back()->box.y1 + 1.3F * last[0]->size;
            const std::string text = title_text(*block, joiner);
            const bool is_rest = passed == 0 && is_close && article.authors.empty() &&
                                 finder.is_stated(name_key(article.title + text)) &&
                                 !finder.is_stated(name_key(article.title) + '#');
            const bool is_subtitle = passed == 0 && is_close && article.authors.empty() && names.empty() &&
                                     first.size > 0.65F * last[0]->size && first.size >= 12 &&
                                     block->size() <= 3 && !ends_sentence(text) &&
                                     text.find(',') == std::string::npos && !Words(text).has(institutions) &&
                                     text.find(' ') != std::string::npos;
            if (is_rest || (is_subtitle && std::abs(first.size - last[0]->size) < 0.3F)) {
                article.title += ' ' + text;
            } else if (is_subtitle) {
                readers::append_sentence(article.title, text);
            } else if (!names.empty() && (article.authors.empty() ||
                                          (is_close && std::abs(first.size - last[0]->size) < 0.3F))) {
                article.authors.insert(article.authors.end(), names.begin(), names.end());
            } else {
                // Stray marks of affiliation don't count.
                if (text.size() >= 6 && (!article.authors.empty() || ++passed > 2)) break;
                continue;
            }
            last = *block;
            rows.insert(rows.end(), block->begin(), block->end());
        }
        for (Row* row : rows) row->role = Row::Role::prose;
    }
    article.abstract = find_abstract(sheets.subspan(page), title, joiner);
    article.keywords = find_keywords(sheets, joiner);
}

}  // namespace fovea::pdf
