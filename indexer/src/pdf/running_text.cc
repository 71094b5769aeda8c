#include "pdf/running_text.h"

#include <map>

#include "fovea/plain_text.h"
#include "readers/passage.h"

namespace fovea::pdf {
namespace {

using Role = Row::Role;

bool continues_block(const Row& upper, const Row& lower, const BodyType& body) {
    const float em = upper.size, pitch = pitch_between(upper, lower);
    const bool is_aligned = std::abs(upper.box.x0 - lower.box.x0) < 4 * em ||
                            std::abs(upper.box.x1 - lower.box.x1) < em ||
                            std::abs(upper.box.centre().x - lower.box.centre().x) < em;
    const bool is_double_spaced =
        body.pitch > 1.45F * body.size && pitch < 1.12F * body.pitch * em / body.size;
    return std::abs(lower.size - em) < 0.06F * em && is_aligned && (pitch < 1.62F * em || is_double_spaced) &&
           std::abs(upper.bold_share - lower.bold_share) < 0.93F;
}

void gather_blocks(Sheet& sheet, const BodyType& body) {
    std::vector<Row*> next(sheet.rows.size());
    std::vector<bool> is_continuation(sheet.rows.size());
    for (int i = 0; i < std::ssize(sheet.rows); ++i) {
        const Row& row = sheet.rows[i];
        if (!row.is(Role::loose) || row.below < 0) continue;
        Row& lower = sheet.rows[row.below];
        if (!lower.is(Role::loose) || lower.above != i || !continues_block(row, lower, body)) continue;
        next[i] = &lower;
        is_continuation[row.below] = true;
    }
    for (size_t i = 0; i < sheet.rows.size(); ++i) {
        if (is_continuation[i] || !sheet.rows[i].is(Role::loose) || sheet.rows[i].turns != 0) continue;
        Block& block = sheet.blocks.emplace_back();
        for (Row* row = &sheet.rows[i]; row != nullptr; row = next[row - sheet.rows.data()])
            block.push_back(row);
    }
}

bool is_prose(const Block& block, const Sheet& sheet, const BodyType& body) {
    const Box box = box_of(block);
    const auto wordy = std::ranges::count_if(block, &Row::is_wordy);
    const auto wide = std::ranges::count_if(
        block, [](const Row* row) { return row->is_wordy && row->box.width() > 24 * row->size; });
    const bool is_body =
        std::ranges::any_of(block, [&](const Row* row) { return row->is_wordy && body.sets(*row); });
    if (wordy == 0) return false;
    if (is_body && body.is_margin(box.x0) && (block.size() > 1 || box.width() > 22 * body.size)) return true;
    if (wide < 2 && wordy < (is_body ? 2 : 4)) return false;
    // The boxes of a flow chart hold sentences too, but few.
    return wide >= 5 || sheet.is_scan || std::ranges::none_of(sheet.marks, [&](const Mark& mark) {
               return padded(mark.box, 2).holds(box) && mark.box.area() < 0.8F * sheet.width * sheet.height;
           });
}

bool is_heading(const Block& block, const Sheet& sheet, const BodyType& body) {
    const Row &first = *block[0], &last = *block.back();
    if (std::ranges::count_if(first.text, is_letter) < 4 || first.size < body.size - 1.5F) return false;
    const bool leads_prose = last.below >= 0 && sheet.rows[last.below].is(Role::prose) &&
                             std::abs(sheet.rows[last.below].box.x0 - first.box.x0) < 3 * body.size;
    return leads_prose || (body.sets(first) && body.is_margin(first.box.x0));
}

bool is_word_byte(char c) {
    return is_letter(c) || is_digit(c) || (c & 0x80) != 0;
}

/// 0 if it does not end in one.
size_t last_hyphen_bytes(std::string_view text) {
    return text.ends_with('-') ? 1 : text.ends_with("‐") || text.ends_with("‑") ? 3 : 0;
}

std::string_view word_at_end(std::string_view text) {
    return text.substr(std::find_if_not(text.rbegin(), text.rend(), is_word_byte).base() - text.begin());
}

std::string_view word_at_start(std::string_view text) {
    return text.substr(0, std::ranges::find_if_not(text, is_word_byte) - text.begin());
}

std::string with_plain_hyphens(std::string text) {
    for (size_t at = 0; (at = text.find("‐", at)) != std::string::npos;) text.replace(at, 3, "-");
    return text;
}

}  // namespace

void find_prose(Sheet& sheet, const BodyType& body) {
    gather_blocks(sheet, body);
    for (const auto& [role, has_role] :
         {std::pair(Role::prose, &is_prose), std::pair(Role::heading, &is_heading)}) {
        for (const Block& block : sheet.blocks) {
            if (!block[0]->is(Role::loose) || !has_role(block, sheet, body)) continue;
            const bool is_note =
                role == Role::prose && block.size() <= 5 && block[0]->size < body.size - 0.3F;
            for (Row* row : block) row->role = is_note ? Role::note : role;
        }
    }
}

RowJoiner::RowJoiner(std::span<const Sheet> sheets) {
    std::vector<std::string> mended;
    for (const Sheet& sheet : sheets) {
        for (const Row& row : sheet.rows) {
            const std::string text = with_plain_hyphens(lower_case(row.text));
            const bool is_broken = text.ends_with('-');
            const bool follows_break = row.above >= 0 && last_hyphen_bytes(sheet.rows[row.above].text) > 0;
            std::string_view previous;
            for (size_t at = 0; at < text.size();) {
                const std::string_view word = word_at_start(std::string_view(text).substr(at));
                const bool is_part =
                    (at == 0 && follows_break) || (is_broken && at + word.size() + 1 == text.size());
                if (!word.empty() && !is_part) words_.emplace(word);
                if (!word.empty() && !previous.empty() && text[at - 1] == '-')
                    words_.emplace(previous.begin(), word.end());
                previous = word;
                at += word.size() + 1;
            }
            if (is_broken && row.below >= 0)
                mended.push_back(std::string(word_at_end(std::string_view(text).substr(0, text.size() - 1))) +
                                 lower_case(word_at_start(sheet.rows[row.below].text)));
        }
    }
    const size_t known =
        std::ranges::count_if(mended, [&](const std::string& word) { return words_.contains(word); });
    breaks_words_ = 5 * known >= mended.size();
}

bool RowJoiner::keeps_hyphen(std::string_view before, std::string_view after) const {
    const std::string first = lower_case(before), second = lower_case(after);
    if (words_.contains(first + '-' + second)) return true;
    if (words_.contains(first + second)) return false;
    if (!breaks_words_ || before.size() < 2 || after.size() < 2 || is_digit(before.back()) ||
        is_digit(after[0]) || is_upper(before.back()) != is_upper(after[0]))
        return true;
    return first.size() > 2 && second.size() > 3 && words_.contains(first) && words_.contains(second);
}

void RowJoiner::append(std::string& text, const Row& row) const {
    const size_t hyphen = last_hyphen_bytes(text);
    const std::string_view before = word_at_end(std::string_view(text).substr(0, text.size() - hyphen));
    const std::string start = with_plain_hyphens(row.text.substr(0, 60));
    const std::string_view after = word_at_start(start);
    if (hyphen > 0 && !before.empty() && after != "and" && after != "or") {
        if (!keeps_hyphen(before, after)) text.resize(text.size() - hyphen);
    } else if (!text.empty() && !((text.ends_with('/') || text.ends_with("–")) &&
                                  text.rfind(' ') + 4 < text.size() + (text.ends_with('/') ? 2 : 0))) {
        text += ' ';
    }
    for (const Span* last = nullptr; const Span& span : row.spans) {
        if (last != nullptr && span.follows_space)
            text += ' ';
        else if (last != nullptr && span.is_raised && !last->is_raised)
            text += readers::before_superscript(text, span.text);
        text += span.text;
        last = &span;
    }
}

std::string RowJoiner::text_of(const Block& block) const {
    std::string text;
    for (const Row* row : block) append(text, *row);
    return text;
}

std::vector<std::string> passages_of(std::span<const Sheet> sheets, const RowJoiner& joiner) {
    std::vector<std::string> passages;
    // For each size of type, the passage that stopped in the middle of a sentence. Footnotes may come
    // between.
    std::map<long, size_t> unfinished;
    for (const Sheet& sheet : sheets) {
        for (const Block& block : sheet.blocks) {
            const Row& first = *block[0];
            if (first.is(Role::figure) || first.is(Role::caption)) continue;
            const auto open = unfinished.find(std::lround(2 * first.size));
            const bool is_prose = first.is(Role::prose) || first.is(Role::note);
            const bool is_running = is_prose || (first.is(Role::heading) && first.bold_share < 0.5F &&
                                                 ends_sentence(block.back()->text));
            const bool continues = is_running && open != unfinished.end();
            const size_t index = continues ? open->second : passages.size();
            if (continues)
                unfinished.erase(open);
            else
                passages.emplace_back();
            for (const Row* row : block) joiner.append(passages[index], *row);
            const bool is_full = block.back()->box.width() > 0.8F * box_of(block).width();
            if (is_prose && is_full && (!ends_sentence(passages[index]) || passages[index].ends_with("Fig.")))
                unfinished[std::lround(2 * first.size)] = index;
        }
    }
    return passages;
}

}  // namespace fovea::pdf
