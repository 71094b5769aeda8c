#include "fovea/field_table.h"

#include <algorithm>
#include <set>

#include "query/picture_terms.h"

namespace fovea {
namespace {

using Texts = TextField::Texts;

template <Field Schema::*member>
Field chosen(const Schema& schema) {
    return schema.*member;
}

template <std::string Figure::*member>
Texts text_of(const Figure& figure, const Analysis&) {
    return {figure.*member};
}

template <std::vector<std::string> Figure::*member>
Texts list_of(const Figure& figure, const Analysis&) {
    return figure.*member;
}

Texts pointed_phrases(const Figure&, const Analysis& analysis) {
    std::set<std::string> phrases;
    for (const Pointer& pointer : analysis.pointers) phrases.insert(pointer.phrase);
    return {phrases.begin(), phrases.end()};
}

Texts printed_texts(const Figure&, const Analysis& analysis) {
    Texts texts;
    for (PrintedLine& line : printed_lines(analysis)) texts.push_back(std::move(line.text));
    return texts;
}

constexpr auto fields = std::to_array<TextField>({
    {.name = "caption",
     .in = chosen<&Schema::caption>,
     .texts = text_of<&Figure::caption>,
     .weight = &TextWeights::caption,
     .is_own = true},
    {.name = "mention",
     .in = chosen<&Schema::mention>,
     .texts = list_of<&Figure::mentions>,
     .weight = &TextWeights::mention,
     .is_own = true},
    {.name = "title",
     .in = chosen<&Schema::title>,
     .texts = text_of<&Figure::title>,
     .weight = &TextWeights::title},
    {.name = "abstract",
     .in = chosen<&Schema::abstract>,
     .texts = text_of<&Figure::abstract>,
     .has_pairs = false,
     .weight = &TextWeights::abstract},
    {"outcome", chosen<&Schema::outcome>, text_of<&Figure::outcome>},
    {"mesh", chosen<&Schema::mesh>, list_of<&Figure::mesh>},
    {"keyword", chosen<&Schema::keyword>, list_of<&Figure::keywords>},
    {.name = "inside",
     .in = chosen<&Schema::inside>,
     .texts = printed_texts,
     .is_recognised = true,
     .weight = &TextWeights::inside,
     .is_own = true},
    {.name = "pointed",
     .in = [](const Schema& schema) { return Field{schema.pointed}; },
     .texts = pointed_phrases,
     .is_excerpt = true},
});

}  // namespace

std::span<const TextField> field_table() {
    return fields;
}

const TextField* field_named(std::string_view name) {
    const auto* found = std::ranges::find(fields, name, &TextField::name);
    return found == fields.end() ? nullptr : found;
}

}  // namespace fovea
