#include "pdf/captions.h"

#include <array>
#include <set>

#include "fovea/plain_text.h"
#include "readers/words.h"

namespace fovea::pdf {
namespace {

using Role = Row::Role;
using readers::Words;

/// A line that gives only the figure's DOI.
bool is_address_row(const Row& row) {
    const std::string key = name_key(row.text.substr(0, 30));
    return row.text.find("10.") != std::string::npos && std::ranges::count(row.text, ' ') < 5 &&
           (key.starts_with("doi") || key.starts_with("http") || key.starts_with("fullsize"));
}

/// Its length, if the text starts with "(continued)", "Cont." or the like.
size_t sequel_note_bytes(std::string_view text) {
    const std::string start = lower_case(text.substr(0, 60));
    const size_t begin = std::min(start.find_first_not_of("([ "), start.size());
    for (const std::string_view note : {"continued on next page",
                                        "continued on the next page",
                                        "continued on following page",
                                        "continued from previous page",
                                        "continued",
                                        "continues",
                                        "cont.",
                                        "contd",
                                        "cont’d",
                                        "cont'd",
                                        "cont)",
                                        "continuation.",
                                        "see legend on next page",
                                        "see legend on previous page",
                                        "see next page for caption",
                                        "see figure on previous page",
                                        "see previous page",
                                        "see next page",
                                        "legend on next page",
                                        "legend continued on next page",
                                        "caption on next page",
                                        "figure continues"}) {
        if (!start.substr(begin).starts_with(note)) continue;
        const size_t end = std::min(start.find_first_not_of(")]. :", begin + note.size()), start.size());
        // "Continued growth of ..." is a caption.
        if (end == start.size() || start[begin + note.size()] != ' ' || note.ends_with('.') ||
            note.ends_with(')'))
            return end;
    }
    return 0;
}

/// "(B) ...", "B) ..." or "B. ...".
bool starts_with_panel_letter(std::string_view text) {
    text.remove_prefix(text.starts_with('(') ? 1 : 0);
    return text.size() > 3 && is_letter(text[0]) && (text[1] == ')' || text[1] == '.' || text[1] == ',') &&
           (text[1] == ')' || !is_lower(text[3]));
}

/// The span in which a row's text has that byte.
const Span& span_at(const Row& row, size_t offset) {
    size_t end = 0;
    for (const Span& span : row.spans) {
        end += span.text.size() + (end > 0 && (span.follows_space || span.is_raised) ? 1 : 0);
        if (end > offset) return span;
    }
    return row.spans.back();
}

class CaptionFinder {
  public:
    CaptionFinder(Sheet& sheet, const BodyType& body) : sheet_(sheet), body_(body) {}

    std::optional<Caption> starting_at(Row& row) const {
        if (row.turns != 0 || !row.is(Role::loose)) return {};
        std::optional<Label> label = read_label(row.text);
        if (!label) return {};
        const std::string_view rest = std::string_view(row.text).substr(label->length);
        const Span &first = row.spans[0], &word = span_at(row, label->length);
        const bool changes_type =
            !rest.empty() && (first.is_bold != word.is_bold || first.family != word.family ||
                              std::abs(first.size - word.size) > 0.5F);
        const bool is_body =
            std::abs(row.size - body_.size) < 0.3F && (row.family == body_.family || row.is_wordy);
        Caption caption{*label, &sheet_, {&row}, row.box, row.box};
        caption.is_sequel = sequel_note_bytes(rest) > 0;
        const bool is_punctuated = label->has_mark || rest.empty() || caption.is_sequel;
        if (!rest.empty() && !caption.is_sequel) {
            if (rest[0] == '(' && !label->has_mark && !changes_type && is_body) return {};
            if (std::string_view("),;]&").find(rest[0]) != std::string_view::npos) return {};
            const bool is_panel_letter = rest.size() == 1 || !is_letter(rest[1]);
            if (is_lower(rest[0]) && !is_panel_letter && !label->has_mark && (is_body || !changes_type))
                return {};
            // "Figure 2-4 show", and eLife's "Figure 2—source data 1".
            if (row.text[label->length - 1] != ' ' && row.text[label->length - 1] != '.' &&
                (is_digit(rest[0]) || is_lower(rest[0])))
                return {};
        }
        // Small capitals may be read as small letters.
        if (is_lower(row.text[0]) && (!changes_type || is_body)) return {};
        if (const Row* above = paragraph_above(row)) {
            const bool is_closed = ends_sentence(above->text) || is_address_row(*above);
            const bool is_marked = is_punctuated && (first.is_bold || changes_type);
            if (!is_closed && !(is_marked && first.is_bold && !rest.empty() && is_short(*above, row)))
                return {};
            if (!is_marked && !(label->has_mark && !rest.empty() && is_short(*above, row))) return {};
        }
        caption.is_distinct =
            is_punctuated ? first.is_bold || changes_type || !is_body : changes_type && !is_body;
        return caption;
    }

    void extend(Caption& caption) {
        Row& first = *caption.rows[0];
        first.role = Role::caption;
        // A wide space may part the label from its text.
        if (caption.label.length == first.text.size()) {
            for (Row& other : sheet_.rows) {
                if (other.is(Role::loose) && other.turns == 0 &&
                    std::abs(pitch_between(first, other)) < 0.3F * first.size &&
                    other.box.x0 > first.box.x0 && other.box.x0 < first.box.x1 + 6 * first.size &&
                    !read_label(other.text)) {
                    take(caption, other);
                    break;
                }
            }
        }
        extend_down(caption);
        for (size_t column = 0; Row* top = next_column(caption, column);) {
            column = caption.rows.size();
            take(caption, *top);
            extend_down(caption);
        }
    }

    /// A caption that stops at the foot of its page in the middle of a sentence goes on in the same type.
    void extend_over(Caption& caption, Sheet& next) const {
        const Row& last = *caption.rows.back();
        const bool is_announced = Words(last.text).has("next page|continued|continues");
        const auto is_beneath = [&](const Row& row) {
            return !row.is(Role::furniture) && row.box.y0 > last.box.y1 && row.is_wordy &&
                   row.box.y1 < 0.94F * sheet_.height && shared_width(row.box, caption.box) > 0;
        };
        if (last.box.y1 < 0.8F * sheet_.height || std::ranges::any_of(sheet_.rows, is_beneath) ||
            caption.is_sequel || is_address_row(last))
            return;
        Row* top = nullptr;
        for (Row& row : next.rows) {
            if (row.is(Role::loose) && row.turns == 0 && std::abs(row.size - last.size) < 0.2F &&
                row.family == last.family && (row.is_wordy || ends_sentence(row.text)) &&
                (top == nullptr || row.box.y1 < top->box.y1 - 2))
                top = &row;
        }
        const bool is_unfinished = is_announced || (!ends_sentence(last.text) && caption.rows.size() > 1 &&
                                                    last.box.width() > 0.8F * caption.box.width());
        if (top == nullptr || read_label(top->text) || top->box.y0 > 0.2F * next.height ||
            !(is_unfinished || (std::abs(last.size - body_.size) > 0.4F && top->is_wordy &&
                                caption.rows.size() > 3 && last.box.y1 > 0.87F * sheet_.height &&
                                std::abs(top->box.width() - caption.box.width()) < 3 * last.size)))
            return;
        Caption rest{caption.label, &next, {top}, top->box};
        rest.label.length = 0;
        top->role = Role::caption;
        CaptionFinder(next, body_).extend_down(rest);
        caption.rows.insert(caption.rows.end(), rest.rows.begin(), rest.rows.end());
    }

  private:
    static void take(Caption& caption, Row& row) {
        row.role = Role::caption;
        caption.rows.push_back(&row);
        if (caption.start == caption.box && row.box.x0 > caption.box.x0 - 8 * row.size)
            caption.start = hull(caption.start, row.box);
        caption.box = hull(caption.box, row.box);
    }

    /// Whether the first word of `lower` would have fitted on `upper`, so that a paragraph ends there.
    static bool is_short(const Row& upper, const Row& lower, float right = 0) {
        return upper.box.x1 + lower.spans[0].box.width() + 2 * upper.size < std::max(right, lower.box.x1);
    }

    /// The row above, if this one would be the next line of its paragraph.
    const Row* paragraph_above(const Row& row) const {
        if (row.above < 0) return nullptr;
        const Row& above = sheet_.rows[row.above];
        const float usual = std::abs(row.size - body_.size) < 0.3F ? body_.pitch : 1.3F * row.size;
        const bool is_text = above.is_wordy || (above.above >= 0 && sheet_.rows[above.above].is_wordy &&
                                                above.family == row.family);
        return is_text && std::abs(above.size - row.size) < 0.3F &&
                       pitch_between(above, row) < 1.15F * usual &&
                       std::abs(above.box.x0 - row.box.x0) < 4 * row.size
                   ? &above
                   : nullptr;
    }

    bool is_parted_by_mark(const Row& upper, const Row& lower) const {
        return !sheet_.is_scan && std::ranges::any_of(sheet_.marks, [&](const Mark& mark) {
            const bool shades_line =
                mark.box.contains(lower.box.centre()) && mark.box.height() < 2.5F * lower.size;
            return !shades_line && mark.box.y0 > upper.box.y1 && mark.box.y0 < lower.box.y0 + 1 &&
                   shared_width(mark.box, lower.box) > 0.9F * lower.box.width() &&
                   mark.box.width() > 8 * lower.size;
        });
    }

    /// `pitch` is that of the caption's lines so far, or 0.
    bool continues(const Caption& caption, const Row& lower, float pitch) const {
        const Row& upper = *caption.rows.back();
        // The label may be larger than the text after it.
        const float em = caption.rows.size() == 1
                             ? std::min(upper.size, span_at(upper, caption.label.length).size * 1.04F)
                             : upper.size;
        const float step = pitch_between(upper, lower) - std::max(0.F, lower.size - em);
        const bool is_label_alone = caption.rows.size() == 1 && caption.label.length == upper.text.size();
        if (!lower.is(Role::loose) || is_address_row(upper) ||
            (!is_label_alone && is_parted_by_mark(upper, lower)) || starts_other_matter(lower))
            return false;
        if (is_address_row(lower)) return step < 2.5F * em;
        const bool is_aligned =
            (lower.box.x0 > caption.box.x0 - 3 * em && lower.box.x0 < upper.box.x0 + 7 * em) ||
            std::abs(lower.box.centre().x - upper.box.centre().x) < 2 * em ||
            // A caption beside its figure may go on under it.
            (caption.rows.size() > 2 && !ends_sentence(upper.text) && lower.box.x0 < upper.box.x0 &&
             lower.box.x1 < upper.box.x1 + 3 * em);
        // A title may be larger than the legend under it.
        const bool is_after_title = is_label_alone || upper.bold_share > 0.9F;
        const float change = lower.size - em;
        if (!is_aligned || change > (is_label_alone ? 0.5F : 0.05F) * em ||
            change < (is_after_title ? -0.35F : -0.13F) * em)
            return false;
        const bool is_like_body = body_.sets(lower), is_set_like_body = std::abs(em - body_.size) < 0.3F;
        if (is_like_body && !is_set_like_body && !is_label_alone) return false;
        const float spacing = body_.pitch / body_.size;
        const float usual = pitch > 0 ? pitch : em * std::max(spacing, is_set_like_body ? 1.2F : 1.4F);
        const bool is_unfinished = !ends_sentence(upper.text) && upper.is_wordy && is_lower(lower.text[0]);
        if (is_label_alone || (is_unfinished && pitch == 0 && !is_short(upper, lower))) {
            if (step < (is_like_body && is_label_alone ? 2.1F : 2.6F) * em) return true;
        }
        const bool is_closed = ends_sentence(upper.text) && is_short(upper, lower, caption.box.x1);
        if (is_like_body) {
            if (is_after_title && lower.bold_share < 0.9F && body_.pitch > 1.45F * body_.size)
                return step < 1.5F * usual;
            if (ends_sentence(upper.text) && starts_with_panel_letter(lower.text)) return step < 2.1F * usual;
            const bool is_indented = lower.box.x0 > caption.box.x0 + 0.8F * em;
            const bool is_heading = lower.bold_share > 0.9F && upper.bold_share < 0.5F;
            return step < 1.18F * usual && !(is_closed && (is_indented || is_heading));
        }
        if (step < 1.3F * usual) return true;
        // A further paragraph.
        return (lower.is_wordy || is_unfinished) && (lower.family == upper.family || is_after_title) &&
               change > -0.05F * em - (is_after_title ? em : 0) && step < 2.05F * em;
    }

    bool starts_other_matter(Row const& row) const {
        const std::string key = name_key(row.text.substr(0, 60));
        if (key.starts_with("theonlineversionofthis") || key.starts_with("thefollowingfiguresupplement") ||
            key.starts_with("thefollowingsourcedata") || key.starts_with("thefollowingvideo"))
            return true;
        return starting_at(sheet_.rows[&row - sheet_.rows.data()]).has_value();
    }

    void extend_down(Caption& caption) const {
        for (float pitch = 0; caption.rows.back()->below >= 0;) {
            const Row& upper = *caption.rows.back();
            Row& lower = sheet_.rows[upper.below];
            if (!continues(caption, lower, pitch)) return;
            if (upper.is_wordy && upper.bold_share < 0.9F)
                pitch = std::min(pitch > 0 ? pitch : 1000,
                                 std::max(pitch_between(upper, lower), 1.15F * upper.size));
            // A formula or a tab may cut a line in two.
            Block level;
            for (Row& other : sheet_.rows) {
                if (&other == &lower || (other.is(Role::loose) && other.turns == 0 &&
                                         std::abs(pitch_between(lower, other)) < 0.4F * lower.size &&
                                         other.box.x0 > upper.box.x0 - 2 && other.box.x1 < upper.box.x1 + 2))
                    level.push_back(&other);
            }
            std::ranges::sort(level, {}, [](const Row* row) { return row->box.x0; });
            if (level.size() > 1) {
                Row& last = *level.back();
                for (const Row* part : level) {
                    if (part->below >= 0 &&
                        (last.below < 0 || sheet_.rows[part->below].box.y1 < sheet_.rows[last.below].box.y1))
                        last.below = part->below;
                }
                last.box.x0 = level[0]->box.x0;
            }
            for (Row* part : level) take(caption, *part);
        }
    }

    /// The top of a further column of the caption, whose last column starts at that row.
    Row* next_column(const Caption& caption, size_t column) const {
        const Row &top = *caption.rows[column], &last = *caption.rows.back();
        if (caption.label.is_table || std::ranges::none_of(caption.rows, &Row::is_wordy) ||
            std::abs(last.size - body_.size) < 0.3F)
            return nullptr;
        const float width = caption.box.x1 - top.box.x0;
        for (Row& row : sheet_.rows) {
            const bool is_beside =
                std::abs(pitch_between(top, row)) < 0.5F * last.size && row.box.x0 > caption.box.x1 &&
                row.box.x0 < caption.box.x1 + 5 * last.size && row.box.width() < 1.15F * width;
            if (!is_beside || !row.is(Role::loose) || row.turns != 0 ||
                std::abs(row.size - last.size) > 0.2F || row.family != last.family ||
                (!row.is_wordy && row.box.width() < 0.8F * width) || read_label(row.text) ||
                paragraph_above(row) != nullptr)
                continue;
            // Columns are balanced, so the next is no longer than this one.
            const Row* end = &row;
            while (end->below >= 0 && pitch_between(*end, sheet_.rows[end->below]) < 1.5F * row.size)
                end = &sheet_.rows[end->below];
            if (end->box.y1 < last.box.y1 + 2 * row.size && end->box.y1 > last.box.y1 - 4 * row.size)
                return &row;
        }
        return nullptr;
    }

    Sheet& sheet_;
    const BodyType& body_;
};

}  // namespace

int reading_turns(const Sheet& sheet) {
    std::array<size_t, slanted + 1> weights{};
    for (const Row& row : sheet.rows) {
        if (row.is(Role::furniture)) continue;
        const std::optional<Label> label = read_label(row.text);
        const bool is_caption = label && !label->is_table && !is_lower(row.text[0]) &&
                                label->length < row.text.size() && !is_lower(row.text[label->length]);
        weights.at(row.turns) += is_caption ? 100'000 : row.is_wordy ? row.text.size() : label ? 50 : 0;
    }
    return static_cast<int>(std::max_element(weights.begin(), weights.begin() + slanted) - weights.begin());
}

std::vector<Caption> find_captions(Sheet& sheet, Sheet* next, const BodyType& body) {
    std::vector<Row*> downwards;
    downwards.reserve(sheet.rows.size());
    for (Row& row : sheet.rows) downwards.push_back(&row);
    std::ranges::stable_sort(downwards, {}, [](const Row* row) { return row->box.y1; });
    CaptionFinder finder(sheet, body);
    std::vector<Caption> captions;
    for (Row* row : downwards) {
        std::optional<Caption> caption = finder.starting_at(*row);
        if (!caption) continue;
        finder.extend(*caption);
        if (next != nullptr && !caption->label.is_table) finder.extend_over(*caption, *next);
        captions.push_back(std::move(*caption));
    }
    // A picture may have its own label printed in it, or words such as "Plate 1" and "Image 2".
    const auto is_bare = [](const Caption& caption) {
        return caption.rows.size() == 1 && caption.rows[0]->text.size() < caption.label.length + 3;
    };
    std::set<std::string> worded;
    for (const Caption& caption : captions) {
        if (!is_bare(caption)) worded.insert(caption.label.key);
    }
    std::erase_if(captions, [&](const Caption& caption) {
        const std::string& key = caption.label.key;
        const bool may_be_bare =
            !worded.contains(key) &&
            (caption.label.is_table || key.starts_with("figure") || key.starts_with("scheme"));
        if (is_bare(caption) && !may_be_bare) caption.rows[0]->role = Role::loose;
        return caption.rows[0]->is(Role::loose);
    });
    return captions;
}

std::string caption_text(const Caption& caption, const RowJoiner& joiner) {
    Block rows = caption.rows;
    std::erase_if(rows, [&](const Row* row) {
        return row != caption.rows[0] &&
               (is_address_row(*row) || sequel_note_bytes(row->text) == row->text.size());
    });
    std::string text = joiner.text_of(rows);
    // The label is read again, since its mark may have been in another row.
    const std::optional<Label> label = read_label(text);
    text.erase(0, label && label->key == caption.label.key ? label->length
                                                           : std::min(caption.label.length, text.size()));
    text.erase(0, sequel_note_bytes(text));
    if (const size_t note = text.rfind('(');
        note != std::string::npos &&
        sequel_note_bytes(std::string_view(text).substr(note)) == text.size() - note)
        text.resize(note);
    return std::string(trimmed(text));
}

}  // namespace fovea::pdf
