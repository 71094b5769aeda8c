#include "fovea/sub_captions.h"

#include <algorithm>
#include <span>

#include "caption_markers.h"
#include "fovea/plain_text.h"

namespace fovea {
namespace {

/// Whether a marker comes before its text. It does when the word before it cannot end a phrase.
bool leads(const Marker& marker, const std::vector<Token>& tokens, std::string_view caption) {
    if (marker.opens_sentence || !marker.bracketed || marker.token == 0) return true;
    const std::string& before = tokens[marker.token - 1].word;
    if (before == "before" || before == "after" || before == "with" || before == "without") return false;
    return is_stop_word(before) || trimmed(caption.substr(0, marker.begin)).ends_with(',');
}

std::string tidied(std::string_view text) {
    text = stripped(trimmed(text), " \t\r\n.,;:");
    if (text.starts_with("and ")) text.remove_prefix(4);
    if (text.ends_with(" and")) text.remove_suffix(4);
    return std::string(stripped(text, " \t\r\n,;"));
}

/// The sentence around a marker, as bytes of the caption.
std::pair<size_t, size_t> sentence_of(const Marker& marker, const std::vector<Token>& tokens) {
    size_t first = marker.token, next = marker.next_token;
    while (first > 0 && tokens[first].gap != Token::Gap::sentence) --first;
    while (next < tokens.size() && tokens[next].gap != Token::Gap::sentence) ++next;
    return {std::min<size_t>(tokens[first].begin, marker.begin),
            next < tokens.size() ? tokens[next].begin : SIZE_MAX};
}

std::string text_of(std::span<const Marker> markers, size_t index, const std::vector<Token>& tokens,
                    std::string_view caption) {
    const auto between = [&](size_t begin, size_t end) {
        return tidied(caption.substr(begin, std::max(begin, end) - begin));
    };
    const auto [sentence_begin, sentence_end] = sentence_of(markers[index], tokens);
    // The first marker of a sentence sets the manner for the rest.
    const auto first =
        std::ranges::find_if(markers, [begin = sentence_begin](const Marker& m) { return m.end > begin; });
    if (leads(*first, tokens, caption) || markers[index].opens_sentence) {
        // In "(A) and (B) Both views", the first has the second's text.
        for (size_t i = index; i + 1 < markers.size(); ++i) {
            std::string text = between(markers[i].end, markers[i + 1].begin);
            if (!text.empty() && text != "and") return text;
        }
        return between(markers.back().end, caption.size());
    }
    // What follows the sentence's last marker belongs to all of them: "axial (a) and coronal (b) views".
    size_t last = index;
    while (last + 1 < markers.size() && markers[last + 1].end <= sentence_end &&
           !markers[last + 1].opens_sentence)
        ++last;
    const std::string own =
        between(std::max(sentence_begin, index > 0 ? markers[index - 1].end : 0), markers[index].begin);
    const std::string shared =
        between(markers[last].end,
                std::min(sentence_end, last + 1 < markers.size() ? markers[last + 1].begin : caption.size()));
    return own + (own.empty() || shared.empty() ? "" : " ") + shared;
}

}  // namespace

std::vector<SubCaption> split_caption(std::string_view caption) {
    const std::vector<Token> tokens = tokenize(caption);
    const std::vector<Marker> markers = find_markers(caption, tokens);
    std::vector<SubCaption> parts;
    for (size_t i = 0; i < markers.size(); ++i) {
        const std::string text = text_of(markers, i, tokens, caption);
        for (const std::string& label : markers[i].labels) {
            const auto known = std::ranges::find(parts, label, &SubCaption::label);
            if (known == parts.end()) {
                parts.push_back({label, text});
            } else if (!text.empty() && !known->text.ends_with(text)) {
                known->text += ". " + text;
            }
        }
    }
    if (!parts.empty() && parts[0].label.size() == 1) std::ranges::sort(parts, {}, &SubCaption::label);
    return parts;
}

}  // namespace fovea
