#include "learning/stated_modality.h"

#include <algorithm>
#include <set>

#include "fovea/analysis.h"
#include "fovea/sub_captions.h"
#include "learning/caption_terms.h"

namespace fovea {
namespace {

// Lists of Token::singular, with a space on each side of each word.
/// A caption with one of these describes a plot or a drawing, in part at least.
constexpr std::string_view words_of_data =
    " plot graph histogram correlation quantification quantified survival workflow "
    "algorithm timeline protocol pipeline sensitivity specificity accuracy anova mean average significance ";
/// "X-ray diffraction", "CT values", "ultrasound probe": the name of a modality, but not a picture.
constexpr std::string_view words_of_other_senses =
    " diffraction crystallography crystal crystallographic structure scattering photoelectron absorption "
    "irradiation dose tube source value scanner machine device system parameter score group treatment assay "
    "analysis data ";
/// Near it, these confirm that an abbreviation such as "CT", "US" or "PET" means a modality.
constexpr std::string_view words_of_pictures =
    " image imaging scan slice view section picture examination showing demonstrating revealing revealed "
    "show "
    "demonstrate arrow arrowhead ";
/// "Two days after CT", "credit micrograph": what follows is not the picture.
constexpr std::string_view words_of_circumstance =
    " after before undergoing underwent without for versus vs credit ";

bool is_among(const Token& token, std::string_view words) {
    return words.find(' ' + token.singular + ' ') != std::string_view::npos;
}

bool is_scan(std::string_view kind) {
    return kind != "photomicrograph" && kind != "photograph" && kind != "diagram";
}

/// The modality that a concept implies. PET-CT is nuclear, and CT or MR angiography is CT or MR.
std::optional<std::string_view> kind_of(const Vocabulary& lexicon, ConceptNumber number) {
    std::set<std::string_view> implied{lexicon.id(number)};
    for (const ConceptNumber broader : lexicon.implied_by(number)) implied.insert(lexicon.id(broader));
    if (implied.contains("gel")) return "diagram";
    if (implied.contains("nuclear")) return "nuclear";
    const auto* found =
        std::ranges::find_if(modality_names, [&](auto name) { return implied.contains(name); });
    return found == modality_names.end() ? std::nullopt : std::optional(*found);
}

struct Mention {
    std::string_view kind;
    int sentence;
};

/// Whether a span lies in a list of abbreviations: "CT, computed tomography; US = ultrasound".
bool is_in_glossary(std::string_view caption, const std::vector<Token>& tokens, const ConceptSpan& span) {
    const auto is_defined = [&](size_t i) {
        if (!tokens[i].capitals || i + 1 == tokens.size()) return false;
        const std::string_view gap = caption.substr(tokens[i].end, tokens[i + 1].begin - tokens[i].end);
        return gap.find('=') != std::string_view::npos || (i > 0 && tokens[i].gap >= Token::Gap::clause &&
                                                           gap.find_first_of(",:") != std::string_view::npos);
    };
    return is_defined(span.first) || (span.first > 0 && is_defined(span.first - 1));
}

std::vector<Mention> find_mentions(std::string_view caption, const std::vector<Token>& tokens) {
    const Vocabulary& lexicon = loaded_imaging_lexicon();
    const std::vector<ConceptSpan> spans = lexicon.tag(tokens);
    std::vector<bool> confirms(tokens.size());
    for (size_t i = 0; i < tokens.size(); ++i) confirms[i] = is_among(tokens[i], words_of_pictures);
    for (const ConceptSpan& span : spans) {
        const Concept named = lexicon.at(span.number);
        if (named.is("anatomy") || named.is("plane") || named.is("attribute")) confirms[span.first] = true;
    }
    const auto is_confirmed = [&](size_t at) {
        constexpr size_t reach = 8;
        return std::any_of(confirms.begin() + (at - std::min(at, reach)),
                           confirms.begin() + std::min(at + reach + 1, confirms.size()), std::identity{});
    };
    std::vector<Mention> mentions;
    int sentence = 0;
    size_t counted = 1;
    for (const ConceptSpan& span : spans) {
        for (; counted <= span.first; ++counted) sentence += int(tokens[counted].gap == Token::Gap::sentence);
        const std::optional<std::string_view> kind = kind_of(lexicon, span.number);
        if (!kind || is_in_glossary(caption, tokens, span)) continue;
        const Token& first = tokens[span.first];
        if (first.capitals && span.last == span.first + 1 && !is_confirmed(span.first)) continue;
        // The lexicon matches stems, so the instrument is tagged as the technique.
        if (tokens[span.last - 1].singular.ends_with("scope") && !is_confirmed(span.first)) continue;
        if (span.last < tokens.size() && tokens[span.last].gap <= Token::Gap::space &&
            is_among(tokens[span.last], words_of_other_senses))
            continue;
        if (span.first > 0 && first.gap < Token::Gap::clause &&
            is_among(tokens[span.first - 1], words_of_circumstance))
            continue;
        mentions.push_back({*kind, sentence});
    }
    return mentions;
}

/// What a text without parts says that its picture is: the kind that it names first, unless the same sentence
/// names another, as in "CT and MRI of the liver". "Diagram of the MRI findings" is a diagram.
std::optional<std::string_view> kind_stated(std::string_view text) {
    const std::vector<Token> tokens = tokenize(text);
    const std::vector<Mention> mentions = find_mentions(text, tokens);
    if (mentions.empty()) return {};
    const Mention& first = mentions[0];
    if (first.kind == "diagram") return first.kind;
    const bool is_contradicted = std::ranges::any_of(mentions, [&](const Mention& other) {
        // After a scan, "laparoscopic" or "resected specimen" tells the case's history.
        if (other.kind == first.kind || (is_scan(first.kind) && other.kind == "photograph")) return false;
        return other.sentence == first.sentence || other.kind == "diagram";
    });
    if (is_contradicted ||
        std::ranges::any_of(tokens, [](const Token& t) { return is_among(t, words_of_data); }))
        return {};
    return first.kind;
}

}  // namespace

std::optional<std::string_view> stated_modality(std::string_view caption) {
    const std::vector<SubCaption> parts = split_caption(caption);
    std::set<std::string_view> kinds;
    size_t stating = 0;
    for (const SubCaption& part : parts) {
        if (const std::optional<std::string_view> kind = kind_stated(part.text)) {
            kinds.insert(*kind);
            ++stating;
        }
    }
    if (kinds.size() > 1) return "mixed";
    const std::optional<std::string_view> kind = kind_stated(caption);
    if (!kind || (kinds.size() == 1 && !kinds.contains(*kind))) return {};
    if (stating == 0 || stating == parts.size()) return kind;
    // After a scan, a part that names nothing is usually another view of it. Elsewhere it may be anything.
    const std::string_view opening = caption.substr(0, caption.find(parts[1].text));
    return is_scan(*kind) && kind_stated(opening) ? kind : std::nullopt;
}

}  // namespace fovea
