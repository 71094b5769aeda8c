#include "fovea/signature_table.h"

#include "box_bytes.h"

namespace fovea {
namespace {

constexpr std::uint8_t version = 1;
constexpr size_t most_pictures = 25, most_pointers = 24, most_segments = 12;

}  // namespace

std::string serialise_signatures(const Analysis& analysis) {
    if (!analysis.has_image()) return {};
    using Row = std::pair<Box, Signature>;
    std::vector<Row> rows{{analysis.frame(), analysis.whole.signature}};
    for (const Panel& panel : analysis.panels) {
        if (analysis.panels.size() > 1 && rows.size() < most_pictures) {
            rows.emplace_back(panel.box, panel.descriptor.signature);
        }
    }
    const size_t pictures = rows.size();
    const auto add_region = [&](const Region& region, size_t most) {
        const Row row{region.box, region.descriptor.signature};
        if (rows.size() < pictures + most &&
            std::find(rows.begin() + pictures, rows.end(), row) == rows.end()) {
            rows.push_back(row);
        }
    };
    for (const Pointer& pointer : analysis.pointers) add_region(pointer.roi, most_pointers);
    if (analysis.pointers.empty()) {
        for (const Region& region : analysis.regions) add_region(region, most_segments);
    }

    ByteWriter out;
    out.fixed(version);
    out.fixed<std::uint8_t>(analysis.pointers.empty() ? 0 : 1);
    out.fixed<std::uint8_t>(pictures);
    out.fixed<std::uint8_t>(rows.size() - pictures);
    for (const Row& row : rows) out.raw(row.second.data(), sizeof(Signature));
    for (const Row& row : rows) write_box(out, row.first);
    return std::move(out.bytes);
}

SignatureTable::SignatureTable(std::string_view bytes) {
    if (bytes.empty()) return;
    ByteReader in(bytes);
    read_version(in, version, "signatures");
    has_pointer = in.fixed<std::uint8_t>() != 0;
    const size_t picture_count = in.fixed<std::uint8_t>();
    const size_t region_count = in.fixed<std::uint8_t>();
    const auto take = [&](size_t count) {
        return std::span(reinterpret_cast<const Signature*>(in.raw(count * sizeof(Signature)).data()), count);
    };
    pictures = take(picture_count);
    regions = take(region_count);
    boxes_ = in.raw((picture_count + region_count) * box_bytes);
    in.expect_end();
}

Box SignatureTable::picture_box(size_t index) const {
    ByteReader in(boxes_.substr(index * box_bytes));
    return read_box(in);
}

}  // namespace fovea
