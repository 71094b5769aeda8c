#include "fovea/analysis_bytes.h"

#include "box_bytes.h"
#include "fovea/region_list.h"
#include "fovea/vector_table.h"

namespace fovea {
namespace {

constexpr std::uint8_t version = 2;

void write_labels(ByteWriter& out, const std::vector<LabelProbability>& labels) {
    out.varint(labels.size());
    for (const auto& [label, probability] : labels) {
        out.text(label);
        out.real(probability);
    }
}

std::vector<LabelProbability> read_labels(ByteReader& in) {
    std::vector<LabelProbability> labels(in.count(5));
    for (auto& label : labels) label = {std::string(in.text()), in.real()};
    return labels;
}

Region read_region(ByteReader& in) {
    std::vector<Region> regions = RegionList(in.text()).regions();
    if (regions.size() != 1) throw CorruptError("a stored analysis lacks a region");
    return std::move(regions[0]);
}

void write_region(ByteWriter& out, const Region& region) {
    out.text(serialise_regions({&region, 1}));
}

Pointer read_pointer(ByteReader& in) {
    Pointer pointer;
    const std::uint8_t kind = in.fixed<std::uint8_t>();
    if (kind >= pointer_kind_names.size()) throw CorruptError("a stored pointer is of no known kind");
    pointer.kind = static_cast<PointerKind>(kind);
    const bool has_tail = in.fixed<std::uint8_t>() != 0;
    const Box ends = read_box(in);
    pointer.tip = {ends.x0, ends.y0};
    if (has_tail) pointer.tail = {ends.x1, ends.y1};
    pointer.confidence = in.real();
    pointer.colour = in.text();
    pointer.phrase = in.text();
    pointer.roi = read_region(in);
    return pointer;
}

void write_pointer(ByteWriter& out, const Pointer& pointer) {
    out.fixed(static_cast<std::uint8_t>(pointer.kind));
    out.fixed<std::uint8_t>(pointer.tail ? 1 : 0);
    const Point tail = pointer.tail.value_or(Point{});
    write_box(out, {pointer.tip.x, pointer.tip.y, tail.x, tail.y});
    out.real(pointer.confidence);
    out.text(pointer.colour);
    out.text(pointer.phrase);
    write_region(out, pointer.roi);
}

void write_stages(ByteWriter& out, const std::map<std::string, StageRecord>& stages) {
    out.varint(stages.size());
    for (const auto& [name, stage] : stages) {
        out.text(name);
        out.text(stage.version);
        out.fixed(stage.inputs);
        out.fixed<std::uint8_t>(stage.from_thumbnail ? 1 : 0);
        out.text(stage.notes);
    }
}

std::map<std::string, StageRecord> read_stages(ByteReader& in) {
    std::map<std::string, StageRecord> stages;
    for (size_t left = in.count(); left > 0; --left) {
        StageRecord& stage = stages[std::string(in.text())];
        stage = {std::string(in.text()), in.fixed<std::uint64_t>(), in.fixed<std::uint8_t>() != 0,
                 std::string(in.text())};
    }
    return stages;
}

void write_word(ByteWriter& out, const Word& word) {
    out.text(word.text);
    write_box(out, word.box);
    out.real(word.confidence);
    out.varint(word.panel);
    out.varint(word.line);
}

Word read_word(ByteReader& in, size_t panel_count) {
    Word word{std::string(in.text()), read_box(in), in.real()};
    const std::uint64_t panel = in.varint();
    if (panel >= panel_count) throw CorruptError("a stored word is in no panel");
    word.panel = static_cast<int>(panel);
    word.line = static_cast<int>(in.varint());
    return word;
}

void write_features(ByteWriter& out, const LocalFeatures& features) {
    for (const std::vector<LocalFeature>* list : {&features.anchors, &features.witnesses}) {
        out.varint(list->size());
        for (const auto& [x, y, size, turn, signs] : *list) {
            out.fixed(x);
            out.fixed(y);
            out.fixed(size);
            out.fixed(turn);
            out.fixed(signs);
        }
    }
    for (const std::uint32_t row : features.blank) out.fixed(row);
}

LocalFeatures read_features(ByteReader& in) {
    constexpr size_t feature_bytes = 14;
    LocalFeatures features;
    for (std::vector<LocalFeature>* list : {&features.anchors, &features.witnesses}) {
        list->resize(in.count(feature_bytes));
        for (LocalFeature& feature : *list) {
            feature = {in.fixed<std::uint16_t>(), in.fixed<std::uint16_t>(), in.fixed<std::uint8_t>(),
                       in.fixed<std::uint8_t>(), in.fixed<std::uint64_t>()};
        }
    }
    for (std::uint32_t& row : features.blank) row = in.fixed<std::uint32_t>();
    return features;
}

}  // namespace

std::string serialise_analysis(const Analysis& analysis) {
    ByteWriter out;
    out.fixed(version);
    out.varint(analysis.width);
    out.varint(analysis.height);
    write_labels(out, analysis.modality);
    write_labels(out, analysis.utility);
    write_stages(out, analysis.stages);
    out.varint(analysis.vectors.size());
    for (const auto& [name, rows] : analysis.vectors) {
        out.text(name);
        out.text(serialise_vectors(rows));
    }
    out.varint(analysis.panels.size());
    if (!analysis.has_image()) return std::move(out.bytes);
    for (const Panel& panel : analysis.panels) {
        out.text(panel.label);
        out.text(panel.caption);
        write_labels(out, panel.types);
        out.varint(panel.mentions.size());
        for (const unsigned mention : panel.mentions) out.varint(mention);
        write_region(out, {panel.box, panel.descriptor});
    }
    write_region(out, {{}, analysis.whole});

    out.varint(analysis.pointers.size());
    for (const Pointer& pointer : analysis.pointers) write_pointer(out, pointer);
    out.varint(analysis.letters.size());
    for (const Letter& letter : analysis.letters) {
        out.text(letter.text);
        write_box(out, letter.box);
    }
    out.varint(analysis.words.size());
    for (const Word& word : analysis.words) write_word(out, word);
    write_features(out, analysis.features);
    return std::move(out.bytes);
}

Analysis unserialise_analysis(std::string_view bytes) {
    ByteReader in(bytes);
    read_version(in, version, "an analysis");
    Analysis analysis;
    analysis.width = static_cast<int>(in.varint());
    analysis.height = static_cast<int>(in.varint());
    analysis.modality = read_labels(in);
    analysis.utility = read_labels(in);
    analysis.stages = read_stages(in);
    for (size_t left = in.count(); left > 0; --left) {
        std::vector<PlacedVector>& rows = analysis.vectors[std::string(in.text())];
        rows = VectorTable(in.text()).all();
    }
    analysis.panels.resize(in.count(descriptor_bins));
    for (Panel& panel : analysis.panels) {
        panel.label = in.text();
        panel.caption = in.text();
        panel.types = read_labels(in);
        panel.mentions.resize(in.count());
        for (unsigned& mention : panel.mentions) mention = static_cast<unsigned>(in.varint());
        Region region = read_region(in);
        panel.box = region.box;
        panel.descriptor = std::move(region.descriptor);
    }
    if (analysis.has_image()) {
        analysis.whole = read_region(in).descriptor;

        analysis.pointers.resize(in.count(descriptor_bins));
        for (Pointer& pointer : analysis.pointers) pointer = read_pointer(in);
        analysis.letters.resize(in.count(box_bytes));
        for (Letter& letter : analysis.letters) letter = {std::string(in.text()), read_box(in)};
        analysis.words.resize(in.count(box_bytes));
        for (Word& word : analysis.words) word = read_word(in, analysis.panels.size());
        analysis.features = read_features(in);
    }
    in.expect_end();
    return analysis;
}

Example as_example(const Analysis& analysis) {
    Example example{.whole = analysis.whole, .is_whole = true};
    for (const Pointer& pointer : analysis.pointers) example.regions.push_back(pointer.roi.descriptor);
    for (const Region& region : analysis.regions) {
        if (region.is_characteristic()) example.characteristic.push_back(region.descriptor);
    }
    return example;
}

}  // namespace fovea
