#include <fmt/format.h>

#include <algorithm>

#include "fovea/bytes.h"
#include "fovea/tokens.h"
#include "learning/type_cues.h"
#include "stages/stage.h"
#include "words/privacy.h"
#include "words/read_words.h"

namespace fovea {
namespace {

/// The types come from the pixels and the caption, since the stage `types` waits for the words. Where they
/// are unknown, every panel might be a scan.
std::vector<ExposedPanel> exposed_panels(const Workspace& work) {
    const std::vector<Panel>& panels = work.analysis.panels;
    std::vector<TypeEvidence> evidence;
    for (const TypeScores& picture : picture_types(work))
        evidence.push_back({picture, panels[evidence.size()].caption});
    const std::vector<TypeScores> types = weigh_types(evidence, work.figure.caption);
    std::vector<ExposedPanel> exposed(panels.size());
    for (size_t i = 0; i < panels.size(); ++i)
        exposed[i] = {panels[i].box,
                      types.empty() ? Exposure::personal : exposure_of(likely_types(types[i]))};
    return exposed;
}

std::string version(const AnalysisOptions&) {
    return fmt::format("words-1-{} {}", joint_digest({skimmer_digest(), token_model_id()}), decoder_version);
}

std::uint64_t inputs(Workspace& work) {
    std::string exposures;
    for (const ExposedPanel& panel : exposed_panels(work)) exposures += static_cast<char>(panel.exposure);
    return joint_hash({work.record("panels").notes, exposures, article_text(work.figure)});
}

/// The notes of a picture in which nothing resembles a word. Those of any other are its picture areas.
constexpr std::string_view wordless = "-";

std::string area_notes(const std::vector<PictureArea>& areas) {
    ByteWriter notes;
    for (const auto& [box, shaded] : areas) {
        for (const float edge : {box.x0, box.y0, box.x1, box.y1}) notes.real(edge);
        notes.varint(shaded ? 1 : 0);
    }
    return notes.bytes;
}

std::vector<PictureArea> areas_from_notes(std::string_view notes) {
    std::vector<PictureArea> areas;
    for (ByteReader in(notes); !in.at_end();)
        areas.push_back({{in.real(), in.real(), in.real(), in.real()}, in.varint() != 0});
    return areas;
}

/// Without the image no word can be added, but those that are no longer allowed must go.
std::optional<StageOutput> narrow_stored_words(Workspace& work, PrivacyMap map) {
    std::vector<Word>& words = work.analysis.words;
    if (words.empty()) return {};
    const std::string notes = work.record("words").notes;
    map.pictures = areas_from_notes(notes);
    const ArticleWords article(work.figure);
    // A line is guarded as a whole.
    std::map<int, Box> lines;
    for (const Word& word : words) {
        Box& box = lines.try_emplace(word.line, word.box).first->second;
        box = {std::min(box.x0, word.box.x0), std::min(box.y0, word.box.y0), std::max(box.x1, word.box.x1),
               std::max(box.y1, word.box.y1)};
    }
    const size_t dropped = std::erase_if(words, [&](const Word& word) {
        const Box& line = lines[word.line];
        return map.is_in_scan(line) || (map.guards(line, std::min(line.width(), line.height())) &&
                                        !may_keep_guarded(word.text, article));
    });
    for (Word& word : words) word.panel = map.panel_of(lines[word.line]);
    return dropped > 0 ? std::optional(StageOutput{notes, true}) : std::nullopt;
}

bool might_be_words(const TextLine& line) {
    return std::ranges::any_of(
        line.words, [](const SkimmedWord& word) { return word.glyphs.size() > 1 && word.confidence() > 0; });
}

/// Only the rest is read from the pixels: the print in images, and letters that are drawn as outlines.
bool is_typeset(const Box& line, const std::vector<Word>& typeset) {
    float covered = 0;
    for (const Word& word : typeset) covered += intersection(word.box, line).area();
    return covered > 0.3F * line.area();
}

std::optional<StageOutput> run(Workspace& work) {
    Analysis& analysis = work.analysis;
    if (!analysis.has_image()) return {};
    PrivacyMap map{exposed_panels(work)};
    if (std::ranges::count(map.panels, Exposure::scan, &ExposedPanel::exposure) == std::ssize(map.panels)) {
        analysis.words.clear();
        return StageOutput{};
    }
    const StageRecord& last = work.record("words");
    if (last.notes == wordless && last.version == version(work.options)) return StageOutput{last.notes};
    const Print* print = work.print();
    if (print == nullptr) return narrow_stored_words(work, std::move(map));
    analysis.words.clear();
    if (print->typeset.empty() && std::ranges::none_of(print->lines, might_be_words))
        return StageOutput{std::string(wordless)};

    const auto to_original = [&](const Box& box) {
        return intersection(print->image.to_original(box), analysis.frame());
    };
    map.pictures = picture_areas(print->image.pixels);
    for (PictureArea& area : map.pictures) area.box = to_original(area.box);
    std::vector<Word> typeset = print->typeset;
    for (Word& word : typeset) word.box = intersection(word.box, analysis.frame());
    std::erase_if(typeset, [](const Word& word) { return word.box.area() == 0; });
    std::vector<LineToRead> lines;
    for (const TextLine& line : print->lines) {
        const Box box = to_original(line.frame.box());
        if (!might_be_words(line) || map.is_in_scan(box) || is_typeset(box, typeset)) continue;
        lines.push_back({line, map.panel_of(box),
                         map.guards(box, print->image.to_original(Point{0, line.frame.height}).y)});
    }
    const ArticleWords article(work.figure);
    analysis.words = read_words(print->image.pixels, std::move(lines), article);
    for (Word& word : analysis.words) word.box = to_original(word.box);
    add_typeset_words(analysis.words, typeset, map, article);
    return StageOutput{area_notes(map.pictures)};
}

}  // namespace

/// Analysis::words. Its notes hold no text.
const Stage words_stage{version, inputs, run};

}  // namespace fovea
